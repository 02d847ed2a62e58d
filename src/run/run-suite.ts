import type { CaseResult } from '../records/report.js';
import type { Trial } from '../records/trial.js';
import type { Control } from '../suite/schema/control.js';
import { FURTHER_TRIALS } from '../verdict/confirmed/further-trials.js';
import { foldScores, foldStatus } from '../verdict/fold-trials.js';
import { conclude, weigh } from './conclude.js';
import { createRunFolder } from './folders.js';
import type { Outcome, Task } from './job.js';
import { controlResult } from './play-trial.js';
import type { Prepared } from './prepare.js';
import { requireKeysAndPrices } from './providers.js';
import { loadReference } from './reference.js';
import { Session, type Slot } from './session.js';

function slotsOf(item: Slot['item'], purpose: Slot['purpose'], count: number, first = 1): Slot[] {
  return Array.from({ length: count }, (_, index) => ({ item, purpose, number: first + index }));
}

function resultsOf({ cases, redactor }: Prepared, played: Iterable<[Slot, Trial]>): CaseResult[] {
  const byCase = new Map(
    cases.map(({ item }) => [item, { trials: [] as Trial[], controls: [] as CaseResult['controls'] }]),
  );
  for (const [{ item, purpose, number }, trial] of played) {
    if (purpose !== 'control') byCase.get(item)?.trials.push(trial);
    else byCase.get(item)?.controls.push(controlResult(redactor.record(item.controls[number - 1] as Control), trial));
  }
  return [...byCase].map(([{ id, kind, description, source, question, thresholds }, { trials, controls }]) => ({
    id,
    kind,
    description,
    file: source.file,
    rubric: question?.rubric?.id,
    thresholds,
    criteria: question?.criteria ?? {},
    status: foldStatus(trials, kind),
    scores: foldScores(trials),
    trials,
    controls,
  }));
}

/** The paid run. All that can refuse it comes before the first request. */
export async function runSuite(prepared: Prepared, { store, accept }: Task & { mode: 'run' }): Promise<Outcome> {
  const { job, suite, cases, facts, startedAt } = prepared;
  requireKeysAndPrices(prepared);
  const reference = suite.config.baseline && store ? await loadReference(prepared, store, accept) : undefined;
  const dir = createRunFolder(job.config, job.outDir, startedAt);

  const session = new Session(prepared);
  const played = await session.play([
    ...cases.flatMap(({ item, repetitions }) => slotsOf(item, 'planned', repetitions)),
    ...cases.flatMap(({ item }) => slotsOf(item, 'control', item.controls.length)),
  ]);
  let weighed = weigh(prepared, resultsOf(prepared, played), reference, { screening: true });

  // A run that is red already buys no further trials.
  const suspects = new Set(weighed.decision.status === 'passed' ? weighed.compared?.suspects : []);
  if (suspects.size > 0) {
    const retried = await session.play(
      cases.flatMap(({ item, repetitions }) =>
        suspects.has(item.id) ? slotsOf(item, 'further', FURTHER_TRIALS, repetitions + 1) : [],
      ),
    );
    weighed = weigh(prepared, resultsOf(prepared, [...played, ...retried]), reference, { screening: false });
  }

  const { budget, providers } = session;
  facts.standIns = Object.entries(providers).flatMap(([role, { standIn }]) => (standIn ? role : []));
  if (budget.stopReason && weighed.decision.status !== 'passed') weighed.decision.reasons.push(budget.stopReason);
  return { report: await conclude(prepared, weighed, { usage: budget.usage, reference, store, accept }), dir };
}
