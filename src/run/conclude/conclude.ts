import { messageOf } from '../../errors.js';
import { type BaselinePart, baselineOf } from '../../records/baseline.js';
import type { CaseResult, Report, Usage } from '../../records/report.js';
import type { Redacted } from '../../redact/redactor.js';
import { isFiltered } from '../../suite/select.js';
import { newestPart, type Reference } from '../../verdict/comparability.js';
import { type Compared, compareWithBaseline } from '../../verdict/compare.js';
import { type Decision, decide, decideShard } from '../../verdict/decide.js';
import { appDifferences, changedBindings } from '../../verdict/differences.js';
import { carriedOver, nextBaseline } from '../../verdict/next-baseline.js';
import { isFlaky, markForReview, nearThreshold } from '../../verdict/stability.js';
import { allowancesOf, suiteEdits } from '../../verdict/suite-edits.js';
import { acceptedTrend, trendPoint } from '../../verdict/trend.js';
import type { Acceptance, BaselineStore } from '../job.js';
import { priceNotices } from '../prepare/plan.js';
import type { Scoped } from '../prepare/prepare.js';
import { buildReport, type Findings } from './build-report.js';

export interface Weighed {
  results: CaseResult[];
  compared?: Compared;
  decision: Decision;
}

/** Compares the results with the baseline and decides the run. */
export function weigh(
  { suite: { config }, job }: Scoped,
  played: CaseResult[],
  reference: Reference | undefined,
  { screening }: { screening: boolean },
): Weighed {
  const compared =
    reference && config.baseline
      ? compareWithBaseline(played, reference, config.baseline, { screening, isShard: Boolean(job.selection.shard) })
      : undefined;
  const results = played.map((result) => ({ ...result, baseline: compared?.byCase.get(result.id) }));
  // Whoever names cases wants to know about each of them.
  const toleratedFailures = job.selection.ids?.length ? 0 : config.policy.toleratedFailures;
  return {
    results,
    compared,
    decision: job.selection.shard
      ? decideShard(results)
      : decide({ cases: results, toleratedFailures, mean: compared?.mean }),
  };
}

/** Adds what helps a reader and decides nothing. */
function annotate(
  { suite, startedAt, redactor }: Scoped,
  results: CaseResult[],
  reference: Reference | undefined,
): void {
  const sources = new Map(suite.cases.map(({ id, source }) => [id, source]));
  for (const result of results) {
    const { id, status, baseline, controls } = result;
    const accepted = reference && carriedOver(reference, id);
    const near = nearThreshold(result);
    if (near.length > 0) result.nearThreshold = near;
    if (isFlaky(result, accepted)) result.flaky = true;
    if (baseline && status === 'failed') baseline.failingSince = accepted?.failingSince ?? startedAt;
    if (baseline && accepted?.events && (status === 'failed' || baseline.reason)) {
      // It may be carried forward too, and the rules for masking can have grown since it was stored.
      accepted.events = redactor.again(accepted.events);
      baseline.acceptedEvents = accepted.events;
    }
    const needsLook =
      status === 'failed' ||
      status === 'error' ||
      baseline?.reason ||
      controls.some(({ outcome }) => outcome !== 'caught');
    if (needsLook) result.line = sources.get(id)?.lineOf([]);
  }
  markForReview(results, startedAt);
}

export interface Ending {
  usage: Usage;
  reference?: Reference;
  store?: BaselineStore;
  accept: Acceptance;
}

/** Updates the baseline if the run earned it, and builds the report. */
export async function conclude(
  scoped: Scoped,
  { results, compared, decision }: Weighed,
  { usage, reference, store, accept }: Ending,
): Promise<Redacted<Report>> {
  const { job, suite, cases, bindings, snapshot, startedAt } = scoped;
  const { config } = suite;
  annotate(scoped, results, reference);
  const findings = { ...decision, usage } as Findings & Omit<Decision, 'status'>;
  findings.warnings.push(...priceNotices(config, cases).map(({ message }) => message));
  if (!store || !reference || !compared || !config.baseline) return buildReport(scoped, findings, results);

  const run = { ...job.origin, startedAt };
  const allowances = allowancesOf(config, suite.cases.filter(({ kind }) => kind === 'normal').length);
  const newest = newestPart(reference.baseline);
  const filtered = isFiltered(job.selection);
  // A run that passed and is resumed all the same must not enter the history twice.
  const isCounted = Object.values(reference.baseline.parts).some((part) => part.run.startedAt === startedAt);
  // A job for one kind may have accepted a change that the other part has not seen.
  const inAnyPart = (find: (part: BaselinePart) => string[]) => [
    ...new Set(Object.values(reference.baseline.parts).flatMap(find)),
  ];
  findings.comparison = {
    rule: config.baseline.rule,
    against: newest ? { commit: newest.run.commit, startedAt: newest.run.startedAt } : null,
    changed: inAnyPart((part) => changedBindings(part.bindings, bindings)),
    differences: inAnyPart((part) => appDifferences(part.snapshot, snapshot)),
    updated: false,
    accept,
    mean: compared.mean,
    detectable: compared.detectable,
    edits: suiteEdits(reference, allowances),
    trend: [
      ...acceptedTrend(reference.baseline),
      ...(filtered || isCounted || job.selection.shard ? [] : [trendPoint(run, results)]),
    ],
  };
  if (accept && filtered) findings.warnings.push('Nothing was accepted: a filtered run never writes the baseline.');

  if (job.selection.shard) return buildReport(scoped, findings, results);
  const earned = decision.status === 'passed' && !filtered && !isCounted;
  const updated = earned
    ? nextBaseline(results, reference, { run, bindings, snapshot, allowances, noisy: compared.noisy })
    : baselineOf({});
  try {
    const { warnings, superseded } = await store.save(updated);
    findings.warnings.push(
      ...warnings,
      ...superseded.map((kind) => `The ${kind} baseline was not updated: a later run has set it.`),
    );
    findings.comparison.updated = Object.keys(updated.parts).length > superseded.length;
  } catch (error) {
    if (findings.status === 'passed') findings.status = 'error';
    findings.reasons.push(`The baseline could not be stored: ${messageOf(error)}`);
  }
  return buildReport(scoped, findings, results);
}
