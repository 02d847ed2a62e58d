import pLimit from 'p-limit';
import { messageOf } from '../errors.js';
import { Budget } from '../model/budget.js';
import { baselineOf } from '../records/baseline.js';
import type { CaseResult } from '../records/report.js';
import type { Trial } from '../records/trial.js';
import { isFiltered } from '../suite/select.js';
import type { Case } from '../suite/suite.js';
import { decide } from '../verdict/decide.js';
import { compareFixed } from '../verdict/fixed-rule.js';
import { foldScores, foldStatus } from '../verdict/fold-trials.js';
import { buildReport, type Findings } from './build-report.js';
import { createRunFolder } from './folders.js';
import type { Outcome, Task } from './job.js';
import { priceNotices } from './plan.js';
import { playTrial } from './play-trial.js';
import type { Prepared } from './prepare.js';
import { openProviders, requireKeysAndPrices } from './providers.js';
import { describeComparison, loadReference, updatedParts } from './reference.js';

function caseResult(item: Case, trials: Trial[]): CaseResult {
  const { id, kind, description, source, question, thresholds } = item;
  const about = { id, kind, description, file: source.file, rubric: question?.rubric?.id, thresholds };
  return {
    ...about,
    criteria: question?.criteria ?? {},
    status: foldStatus(trials),
    scores: foldScores(trials),
    trials,
  };
}

/** The paid run. All that can refuse it comes before the first request. */
export async function runSuite(prepared: Prepared, { store, accept }: Task & { mode: 'run' }): Promise<Outcome> {
  const { job, suite, cases, redactor, facts, startedAt } = prepared;
  const { config } = suite;
  requireKeysAndPrices(prepared);
  const reference = config.baseline && store ? await loadReference(prepared, store, accept) : undefined;
  const dir = createRunFolder(job.config, job.outDir, startedAt);

  const budget = new Budget(config.budget);
  const providers = openProviders(prepared, budget);
  const interrupt = () => budget.stop('The run was interrupted.');

  if (job.signal.aborted) interrupt();
  job.signal.addEventListener('abort', interrupt);

  const limit = pLimit(job.concurrency ?? config.concurrency);
  let done = 0;
  // Once the run has stopped, no server is started and no deployed app is called for a trial that cannot be judged.
  const notRun = (number: number): Trial => ({
    number,
    status: 'not_run',
    reasons: [],
    events: [],
    checks: [],
    judge: null,
    requests: [],
    durationMs: 0,
  });
  const play = async (item: Case, number: number) => {
    const trial = budget.stopReason ? notRun(number) : await playTrial(item, number, prepared, providers);
    const ended = { caseId: item.id, status: trial.status, overall: trial.scores?.overall, reason: trial.reasons[0] };
    job.onProgress(redactor.record({ done: ++done, planned: facts.plan.trials, usd: budget.settledUsd, trial: ended }));
    return trial;
  };
  const results = await Promise.all(
    cases.map(async ({ item, repetitions }) => {
      const trials = await Promise.all(Array.from({ length: repetitions }, (_, index) => limit(play, item, index + 1)));
      const result = caseResult(item, trials);
      const standing = reference?.standings.get(item.id);
      if (standing && config.baseline)
        result.baseline = compareFixed(result.scores.overall, standing, config.baseline.maxDrop);
      if (result.status !== 'passed' || result.baseline?.verdict === 'regressed') result.line = item.source.lineOf([]);
      return result;
    }),
  );
  facts.app.standIn = providers.app?.standIn ?? false;
  if (facts.judge) facts.judge.standIn = providers.judge?.standIn ?? false;

  // Whoever names cases wants to know about each of them.
  const decision = decide(results, job.selection.ids?.length ? 0 : config.policy.toleratedFailures);
  const findings = { ...decision, usage: budget.usage } as Findings & typeof decision;
  if (budget.stopReason && decision.status !== 'passed') findings.reasons.push(budget.stopReason);
  findings.warnings.push(...priceNotices(config, cases, startedAt.slice(0, 10)).map(({ message }) => message));

  if (store && reference && config.baseline) {
    const updated = decision.status === 'passed' ? updatedParts(prepared, reference, results) : baselineOf({});
    if (accept && isFiltered(job.selection))
      findings.warnings.push('Nothing was accepted: a filtered run never writes the baseline.');
    findings.comparison = { rule: config.baseline.rule, ...describeComparison(prepared, reference), updated: false };
    try {
      findings.warnings.push(...(await store.save(redactor.record(updated))));
      findings.comparison.updated = Object.keys(updated.parts).length > 0;
    } catch (error) {
      if (findings.status === 'passed') findings.status = 'error';
      findings.reasons.push(`The baseline could not be stored: ${messageOf(error)}`);
    }
  }
  return { report: buildReport(prepared, findings, results), dir };
}
