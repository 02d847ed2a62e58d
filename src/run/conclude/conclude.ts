import { messageOf } from '../../errors.js';
import { changedBindings } from '../../identity/identity.js';
import { type Baseline, type BaselinePart, baselineOf } from '../../records/baseline.js';
import type { Comparison, Report, Usage } from '../../records/report.js';
import type { Redacted } from '../../redact/redactor.js';
import { isFiltered } from '../../suite/select.js';
import { newestPart, type Reference } from '../../verdict/comparability.js';
import type { Decision } from '../../verdict/decide.js';
import { appDifferences, textsOf } from '../../verdict/differences.js';
import { nextBaseline, type RunFacts } from '../../verdict/next-baseline.js';
import { allowancesOf, suiteEdits } from '../../verdict/suite-edits.js';
import { acceptedTrend, trendPoint } from '../../verdict/trend.js';
import type { Acceptance, BaselineStore } from '../job.js';
import { priceNotices } from '../prepare/plan.js';
import type { Scoped } from '../prepare/prepare.js';
import { annotate } from './annotate.js';
import { buildReport } from './build-report.js';
import type { Decided } from './compare-and-decide.js';

export interface RunEnd {
  usage: Usage;
  reference?: Reference;
  store?: BaselineStore;
  accept: Acceptance;
}

/** What this run would put into the baseline. */
type Candidate = Omit<RunFacts, 'noisy'>;

/** A run that passed and is resumed all the same must not enter the history twice. */
function joinsHistory({ job: { selection }, startedAt }: Scoped, { baseline }: Reference): boolean {
  const isCounted = Object.values(baseline.parts).some((part) => part.run.startedAt === startedAt);
  return !isFiltered(selection) && !selection.shard && !isCounted;
}

function changesSince(reference: Reference, { bindings, snapshot, allowances }: Candidate) {
  const newest = newestPart(reference.baseline);
  // A job for one kind may have accepted a change that the other part has not seen.
  const inAnyPart = (find: (part: BaselinePart) => string[]) => [
    ...new Set(Object.values(reference.baseline.parts).flatMap(find)),
  ];
  return {
    against: newest ? { commit: newest.run.commit, startedAt: newest.run.startedAt } : null,
    changed: inAnyPart((part) => changedBindings(part.bindings, bindings)),
    differences: inAnyPart((part) => textsOf(appDifferences(part.snapshot, snapshot))),
    edits: suiteEdits(reference, allowances),
  };
}

/** Saves the parts, of which a red run has none, and gives the decision as it stands after that. */
async function keep(store: BaselineStore, next: Baseline, decision: Decision): Promise<[Decision, updated: boolean]> {
  try {
    const { warnings, superseded } = await store.save(next);
    const lost = superseded.map((kind) => `The ${kind} baseline was not updated: a later run has set it.`);
    const updated = Object.keys(next.parts).length > superseded.length;
    return [{ ...decision, warnings: [...decision.warnings, ...warnings, ...lost] }, updated];
  } catch (error) {
    const status = decision.status === 'passed' ? 'error' : decision.status;
    const reasons = [...decision.reasons, `The baseline could not be stored: ${messageOf(error)}`];
    return [{ ...decision, status, reasons }, false];
  }
}

/** Updates the baseline if the run earned it, and builds the report. */
export async function conclude(
  scoped: Scoped,
  { results, compared, decision: decided }: Decided,
  { usage, reference, store, accept }: RunEnd,
): Promise<Redacted<Report>> {
  const {
    job,
    suite,
    models,
    identity: { bindings },
    snapshot,
    startedAt,
  } = scoped;
  const { config } = suite;
  annotate(scoped, results, reference);
  const warnings = [...decided.warnings, ...priceNotices(config, models).map(({ message }) => message)];
  if (!store || !reference || !compared || !config.baseline)
    return buildReport(scoped, { ...decided, warnings, usage }, results);
  if (accept && isFiltered(job.selection))
    warnings.push('Nothing was accepted: a filtered run never writes the baseline.');

  const allowances = allowancesOf(config, suite.cases.filter(({ kind }) => kind === 'normal').length);
  const candidate: Candidate = { run: { ...job.origin, startedAt }, bindings, snapshot, allowances };
  const joins = joinsHistory(scoped, reference);
  const next =
    joins && decided.status === 'passed'
      ? nextBaseline(results, reference, { ...candidate, noisy: compared.noisy })
      : baselineOf({});
  const [decision, updated] = job.selection.shard
    ? [{ ...decided, warnings }, false]
    : await keep(store, next, { ...decided, warnings });
  const comparison: Comparison = {
    rule: config.baseline.rule,
    ...changesSince(reference, candidate),
    updated,
    accept,
    mean: compared.mean,
    detectable: compared.detectable,
    trend: [...acceptedTrend(reference.baseline), ...(joins ? [trendPoint(candidate.run, results)] : [])],
  };
  return buildReport(scoped, { ...decision, usage, comparison }, results);
}
