import { JOURNAL_FORMAT } from '../records/journal.js';
import type { CaseResult } from '../records/report.js';
import type { Control } from '../suite/schema/control.js';
import { FURTHER_TRIALS } from '../verdict/confirmed/further-trials.js';
import { type Decision, usualTolerance } from '../verdict/decide.js';
import { listSome } from '../wording.js';
import { type CaseWork, caseResult } from './conclude/case-result.js';
import { conclude } from './conclude/conclude.js';
import { type Weighed, weigh } from './conclude/weigh.js';
import { createRunFolder } from './files/folders.js';
import { Journal } from './files/journal.js';
import type { Outcome, Task } from './job.js';
import { longestFirst } from './play/longest-first.js';
import { controlResult } from './play/play-trial.js';
import { requireKeysAndPrices } from './play/providers.js';
import { recall, refuseChanged, sameBaseline } from './play/resume.js';
import { type Filled, Session, type Slot } from './play/session.js';
import type { Prepared } from './prepare/prepare.js';
import { loadReference } from './prepare/reference.js';

function slotsOf(item: Slot['item'], purpose: Slot['purpose'], count: number, first = 1): Slot[] {
  return Array.from({ length: count }, (_, index) => ({ item, purpose, number: first + index }));
}

function resultsOf(prepared: Prepared, played: readonly Filled[]): CaseResult[] {
  const { cases, redactor } = prepared;
  const byCase = new Map(cases.map(({ item }): [Slot['item'], CaseWork] => [item, { trials: [], controls: [] }]));
  for (const { item, purpose, number, trial, earlier } of played) {
    const own = byCase.get(item);
    if (purpose !== 'control') own?.trials.push(trial);
    else own?.controls.push(controlResult(redactor.record(item.controls[number - 1] as Control), trial));
    if (own && earlier.length > 0) own.earlierErrors = [...(own.earlierErrors ?? []), ...earlier];
  }
  return [...byCase].map(([item, work]) => caseResult(item, prepared, work));
}

/** Such a run buys no further trials. A shard can know it too, once it alone has more failures than are tolerated. */
function isRedAlready({ suite }: Prepared, { decision, results }: Weighed): boolean {
  if (decision.status !== 'partial') return decision.status !== 'passed';
  const tolerated = suite.config.policy.toleratedFailures ?? usualTolerance(suite.cases.length);
  return results.filter(({ status }) => status === 'failed').length > tolerated;
}

/** Adds how the run went: why it stopped, and that it was resumed. */
function withCourse({ job, earlier }: Prepared, { decision, results }: Weighed, stopReason?: string): Decision {
  const [reasons, warnings] = [[...decision.reasons], [...decision.warnings]];
  if (stopReason) {
    const { shard } = job.selection;
    const share =
      shard && stopReason.startsWith('The budget') ? ` A shard has 1/${shard.count} of the config's caps.` : '';
    (decision.status === 'passed' ? warnings : reasons).push(stopReason + share);
  }
  if (earlier) {
    const replayed = results.flatMap(({ id, earlierErrors }) => (earlierErrors ? id : []));
    const errors = replayed.length > 0 ? ` These had an error before: ${listSome(replayed)}.` : '';
    warnings.push(`This run was resumed: earlier verdicts stand, and earlier spending counts.${errors}`);
  }
  return { status: decision.status, reasons, warnings };
}

/** The paid run. All that can refuse it comes before the first request. */
export async function runSuite(prepared: Prepared, task: Task & { mode: 'run' }): Promise<Outcome> {
  const { job, suite, cases, facts, bindings, startedAt, earlier } = prepared;
  const { store } = task;
  const accept = task.accept || (earlier?.head.accept ?? false);
  if (earlier) refuseChanged(earlier.head.bindings, bindings);
  const baseline = sameBaseline(job, store, earlier?.head);
  requireKeysAndPrices(prepared);
  const reference = suite.config.baseline && store ? await loadReference(prepared, store, accept) : undefined;
  const dir = earlier && !job.outDir ? earlier.dir : createRunFolder(job.config, job.outDir, startedAt);
  const { selection, repetitions } = job;
  const journal = new Journal(
    dir,
    { formatVersion: JOURNAL_FORMAT, startedAt, bindings, selection, repetitions, accept, baseline },
    earlier,
  );

  const recalled = recall(earlier?.entries ?? []);
  const session = new Session(prepared, journal, recalled);
  const played = await session.play(
    longestFirst(
      [
        ...cases.flatMap(({ item, repetitions }) => slotsOf(item, 'planned', repetitions)),
        ...cases.flatMap(({ item }) => slotsOf(item, 'control', item.controls.length)),
      ],
      reference,
    ),
  );
  let weighed = weigh(prepared, resultsOf(prepared, played), reference, { screening: true });

  const suspects = new Set([
    ...recalled.suspects,
    ...((!isRedAlready(prepared, weighed) && weighed.compared?.suspects) || []),
  ]);
  if (suspects.size > 0) {
    const retried = await session.play(
      cases.flatMap(({ item, repetitions }) =>
        suspects.has(item.id) ? slotsOf(item, 'further', FURTHER_TRIALS, repetitions + 1) : [],
      ),
    );
    weighed = weigh(prepared, resultsOf(prepared, [...played, ...retried]), reference, { screening: false });
  }

  journal.close();
  const { budget, standIns } = session;
  facts.standIns = [...standIns].sort();
  const decision = withCourse(prepared, weighed, budget.stopReason);
  const report = await conclude(prepared, { ...weighed, decision }, { usage: budget.usage, reference, store, accept });
  return { report, dir };
}
