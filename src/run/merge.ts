import { Refusal } from '../errors.js';
import { changedBindings } from '../identity/identity.js';
import { addUsage } from '../model/budget.js';
import { type CaseResult, NO_USAGE, type Report, type SuiteFacts } from '../records/report.js';
import type { Suite } from '../suite/suite.js';
import { newestPart, type Reference } from '../verdict/comparability.js';
import { further } from '../verdict/fold-trials.js';
import { tidy } from '../verdict/numbers.js';
import { decideMerged, type ShardReport, shardFaults } from '../verdict/shards.js';
import { compareAndDecide, type Decided } from './conclude/compare-and-decide.js';
import { conclude } from './conclude/conclude.js';
import { createRunFolder } from './files/folders.js';
import type { Outcome, Task } from './job.js';
import { type Scoped, type Started, scopeJob } from './prepare/prepare.js';
import { loadReference } from './prepare/reference.js';

/** The job that the shards are the parts of. Their tool server is not started again. */
function wholeJob(started: Started, suite: Suite, reports: readonly Report[]): Scoped {
  const [first] = reports as [Report];
  const { selection, repetitions } = first.suite as SuiteFacts;
  const { commit, runId = first.runId } = started.job.origin;
  // The shards may have been given another cap than the config's.
  const maxUsd = tidy(reports.reduce((sum, report) => sum + (report.suite?.budget.maxUsd ?? 0), 0));
  const job = { ...started.job, maxUsd, selection: { ...selection, shard: undefined }, repetitions };
  const startedAt = reports.map((report) => report.startedAt).sort()[0] as string;
  const scoped = scopeJob(
    { ...started, job, startedAt },
    suite,
    first.snapshot?.toolContract,
    first.bindings.toolContract,
  );
  scoped.facts.standIns = [...new Set(reports.flatMap((report) => report.suite?.standIns ?? []))].sort();
  const differing = [
    ...changedBindings(first.bindings, scoped.identity.bindings),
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

function decideWhole(
  scoped: Scoped,
  results: CaseResult[],
  reports: readonly Report[],
  reference: Reference | undefined,
): Decided {
  const screened = () => compareAndDecide(scoped, results, reference, { screening: true });
  const confirmed = compareAndDecide(scoped, results, reference, { screening: false });
  // Like a whole run that is red before any further trial, it names its suspects as such.
  const isRedAtOnce =
    confirmed.decision.status !== 'passed' && results.every(({ trials }) => further(trials).length === 0);
  const decided = isRedAtOnce ? screened() : confirmed;

  // A shard confirms the suspects of the baseline it saw. If that was another, some may have gone unconfirmed.
  const stored = reference && newestPart(reference.baseline)?.run.startedAt;
  const sawAnother =
    stored !== scoped.startedAt && reports.some(({ comparison }) => comparison?.against?.startedAt !== stored);
  const unseenSuspects = sawAnother ? (screened().compared?.suspects ?? []) : undefined;
  return { ...decided, decision: decideMerged(decided.decision, decided.results, reports, unseenSuspects) };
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

  const decided = decideWhole(scoped, results, reports, reference);
  const usage = reports.reduce((sum, report) => addUsage(sum, report.usage), NO_USAGE);
  return { report: await conclude(scoped, decided, { usage, reference, store, accept }), dir };
}
