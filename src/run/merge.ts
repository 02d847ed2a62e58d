import { Refusal } from '../errors.js';
import { addUsage } from '../model/budget.js';
import { type CaseResult, NO_USAGE, type Report, type SuiteFacts } from '../records/report.js';
import { shardName } from '../suite/shard.js';
import type { Suite } from '../suite/suite.js';
import { newestPart } from '../verdict/comparability.js';
import { changedBindings } from '../verdict/differences.js';
import { further } from '../verdict/fold-trials.js';
import { type ShardReport, shardFaults } from '../verdict/shards.js';
import { listSome } from '../wording.js';
import { conclude, weigh } from './conclude/conclude.js';
import { createRunFolder } from './files/folders.js';
import type { Outcome, Task } from './job.js';
import { type Scoped, type Started, scopeJob } from './prepare/prepare.js';
import { loadReference } from './prepare/reference.js';

/** The job that the shards are the parts of. Their tool server is not started again. */
function wholeJob(started: Started, suite: Suite, reports: readonly Report[]): Scoped {
  const [first] = reports as [Report];
  const { selection, repetitions } = first.suite as SuiteFacts;
  const { commit, runId = first.runId } = started.job.origin;
  const job = { ...started.job, selection: { ...selection, shard: undefined }, repetitions };
  const startedAt = reports.map((report) => report.startedAt).sort()[0] as string;
  const scoped = scopeJob({ ...started, job, startedAt }, suite, undefined);
  scoped.bindings.toolContract = first.bindings.toolContract ?? '';
  scoped.snapshot.toolContract = first.snapshot?.toolContract;
  scoped.facts.standIns = [...new Set(reports.flatMap((report) => report.suite?.standIns ?? []))].sort();
  const differing = [
    ...changedBindings(first.bindings, scoped.bindings),
    ...(commit && first.commit && commit !== first.commit ? ['commit'] : []),
    ...(runId !== first.runId ? ['workflow run'] : []),
  ];
  if (differing.length === 0) return scoped;
  throw new Refusal(
    `The shards are not of this checkout. They differ in: ${differing.join(', ')}. Merge where they ran.`,
  );
}

function resultsOf({ cases }: Scoped, reports: readonly Report[]): CaseResult[] {
  const byId = new Map(reports.flatMap((report) => report.cases.map((result) => [result.id, result] as const)));
  return cases.map(({ item: { id } }) => {
    const result = byId.get(id);
    if (!result) throw new Refusal(`No shard holds the case "${id}". Run the shards again.`);
    return result;
  });
}

/** Gives the shards of one run their verdict. Only this updates the baseline. */
export async function mergeShards(started: Started, suite: Suite, task: Task & { mode: 'merge' }): Promise<Outcome> {
  const shards: ShardReport[] = await task.shards();
  const faults = shardFaults(shards);
  if (faults.length > 0) throw new Refusal(faults.map((message) => ({ message })));
  const reports = shards.map(({ report }) => report);
  const scoped = wholeJob(started, suite, reports);
  const results = resultsOf(scoped, reports);
  const { store } = task;
  const accept = task.accept || (reports[0]?.comparison?.accept ?? false);
  const reference = suite.config.baseline && store ? await loadReference(scoped, store, accept) : undefined;
  const dir = createRunFolder(scoped.job.config, scoped.job.outDir, scoped.startedAt);

  const retried = new Set(results.flatMap(({ id, trials }) => (further(trials).length > 0 ? id : [])));
  let weighed = weigh(scoped, results, reference, { screening: false });
  if (weighed.decision.status !== 'passed' && retried.size === 0)
    weighed = weigh(scoped, results, reference, { screening: true });
  const { decision } = weighed;

  // A shard confirms the suspects of the baseline it saw. If that was another, some may have gone unconfirmed.
  const stored = reference && newestPart(reference.baseline)?.run.startedAt;
  const sawAnother =
    stored !== scoped.startedAt && reports.some(({ comparison }) => comparison?.against?.startedAt !== stored);
  const suspects = sawAnother ? weigh(scoped, results, reference, { screening: true }).compared?.suspects : [];
  const doubted = weighed.results.flatMap(({ id, baseline }) => (baseline?.verdict === 'inconclusive' ? id : []));
  const open = [...new Set([...(suspects ?? []), ...doubted])].filter((id) => !retried.has(id));
  if (decision.status === 'passed' && open.length > 0) {
    decision.status = 'error';
    decision.reasons.push(
      `${sawAnother ? 'The shards ran against another baseline, so a' : 'A'} suspected drop got no further trials: ${listSome(open)}. Start a new run.`,
    );
  }

  for (const { status, reasons, suite: facts } of reports) {
    if (status !== 'error' || !facts?.selection.shard) continue;
    decision.reasons.push(`Shard ${shardName(facts.selection.shard)}: ${reasons.at(-1)}`);
    if (decision.status === 'passed') decision.status = 'error';
  }
  const usage = reports.reduce((sum, report) => addUsage(sum, report.usage), NO_USAGE);
  return { report: await conclude(scoped, weighed, { usage, reference, store, accept }), dir };
}
