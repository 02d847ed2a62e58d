import type { RunStopped } from '../errors.js';
import { JOURNAL_FORMAT } from '../records/journal.js';
import type { CaseResult } from '../records/report.js';
import type { Control } from '../suite/schema/control.js';
import type { Case } from '../suite/suite.js';
import { FURTHER_TRIALS } from '../verdict/confirmed/further-trials.js';
import { type Decision, usualTolerance } from '../verdict/decide.js';
import { listSome } from '../wording.js';
import { type CaseWork, caseResult } from './conclude/case-result.js';
import { compareAndDecide, type Decided } from './conclude/compare-and-decide.js';
import { conclude } from './conclude/conclude.js';
import { createRunFolder } from './files/folders.js';
import { Journal } from './files/journal.js';
import type { Outcome, Task } from './job.js';
import type { Prepared } from './prepare/prepare.js';
import { loadReference } from './prepare/reference.js';
import { budgetWarnings } from './prepare/suite-warnings.js';
import { controlPlans, controlResult } from './trials/controls.js';
import { longestFirst } from './trials/longest-first.js';
import { requireKeysAndPrices } from './trials/providers.js';
import { refuseChanged, sameBaseline } from './trials/resume.js';
import { type TrialPlan, type TrialResult, TrialRunner } from './trials/runner.js';

function plansOf(item: Case, purpose: TrialPlan['purpose'], count: number, first = 1): TrialPlan[] {
  return Array.from({ length: count }, (_, index) => ({ item, purpose, number: first + index }));
}

function resultsOf(prepared: Prepared, played: readonly TrialResult[]): CaseResult[] {
  const { cases, redactor } = prepared;
  const byId = new Map(cases.map(({ item }): [string, CaseWork] => [item.id, { trials: [], controls: [] }]));
  for (const { item, purpose, number, trial, earlier } of played) {
    const own = byId.get(item.id) as CaseWork;
    if (purpose !== 'control') own.trials.push(trial);
    else own.controls.push(controlResult(redactor.record(item.controls[number - 1] as Control), trial));
    if (earlier) own.earlierErrors = [...(own.earlierErrors ?? []), ...earlier];
  }
  return cases.map(({ item }) => caseResult(item, prepared, byId.get(item.id) as CaseWork));
}

/** Such a run buys no further trials. A shard can know it too, once it alone has more failures than are tolerated. */
function isRedAlready({ suite }: Prepared, { decision, results }: Decided): boolean {
  if (decision.status !== 'partial') return decision.status !== 'passed';
  const tolerated = suite.config.policy.toleratedFailures ?? usualTolerance(suite.cases.length);
  return results.filter(({ status }) => status === 'failed').length > tolerated;
}

/** Adds how the run went: why it stopped, and that it was resumed. */
function withStopAndResume({ job, earlier }: Prepared, { decision, results }: Decided, stop?: RunStopped): Decision {
  const [reasons, warnings] = [[...decision.reasons], [...decision.warnings]];
  if (stop) {
    const { shard } = job.selection;
    const share = shard && stop.by === 'budget' ? ` A shard has 1/${shard.count} of the config's caps.` : '';
    (decision.status === 'passed' ? warnings : reasons).push(stop.message + share);
  }
  if (earlier) {
    const replayed = results.flatMap(({ id, earlierErrors }) => (earlierErrors ? id : []));
    const errors = replayed.length > 0 ? ` These had an error before: ${listSome(replayed)}.` : '';
    warnings.push(`This run was resumed: earlier dialogs and grades stand, and earlier spending counts.${errors}`);
  }
  return { status: decision.status, reasons, warnings };
}

/** The paid run. All that can refuse it comes before the first request. */
export async function runSuite(prepared: Prepared, task: Task & { mode: 'run' }): Promise<Outcome> {
  const { job, suite, cases, facts, identity, redactor, startedAt, earlier } = prepared;
  const { store } = task;
  const accept = task.accept || (earlier?.head.accept ?? false);
  const played = identity.playedBy(cases);
  if (earlier) refuseChanged(earlier.head.played, played);
  const baseline = sameBaseline(job, store, earlier?.head);
  requireKeysAndPrices(prepared);
  const reference = suite.config.baseline && store ? await loadReference(prepared, store, accept) : undefined;
  const dir = earlier && !job.outDir ? earlier.dir : createRunFolder(job.config, job.outDir, startedAt);
  const { selection, repetitions } = job;
  const journal = new Journal(
    dir,
    { formatVersion: JOURNAL_FORMAT, startedAt, played, selection, repetitions, accept, baseline },
    earlier,
  );

  for (const warning of budgetWarnings(prepared)) job.onWarning(redactor.text(warning));
  const runner = new TrialRunner(prepared, journal, earlier?.work);
  const planned = await runner.run(
    longestFirst(
      [
        ...cases.flatMap(({ item, repetitions }) => plansOf(item, 'planned', repetitions)),
        ...cases.flatMap(({ item }) => controlPlans(item)),
      ],
      reference,
    ),
  );
  let decided = compareAndDecide(prepared, resultsOf(prepared, planned), reference, { screening: true });

  const suspects = new Set([
    ...cases.flatMap(({ item: { id }, repetitions }) =>
      (earlier?.work.trialsPlayed(id) ?? 0) > repetitions ? id : [],
    ),
    ...((!isRedAlready(prepared, decided) && decided.compared?.suspects) || []),
  ]);
  if (suspects.size > 0) {
    const retried = await runner.run(
      cases.flatMap(({ item, repetitions }) =>
        suspects.has(item.id) ? plansOf(item, 'further', FURTHER_TRIALS, repetitions + 1) : [],
      ),
    );
    decided = compareAndDecide(prepared, resultsOf(prepared, [...planned, ...retried]), reference, {
      screening: false,
    });
  }

  journal.close();
  const { budget, standIns } = runner;
  facts.standIns = [...standIns].sort();
  const decision = withStopAndResume(prepared, decided, budget.stopReason);
  const report = await conclude(prepared, { ...decided, decision }, { usage: budget.usage, reference, store, accept });
  return { report, dir };
}
