import type { CaseResult } from '../../records/report.js';
import type { Reference } from '../../verdict/comparability.js';
import { type Compared, compareWithBaseline } from '../../verdict/compare.js';
import { type Decision, decide, decideShard } from '../../verdict/decide.js';
import type { Scoped } from '../prepare/prepare.js';

export interface Decided {
  results: CaseResult[];
  compared?: Compared;
  decision: Decision;
}

/** Compares the results with the baseline and decides the run. */
export function compareAndDecide(
  { suite: { config }, job }: Scoped,
  played: CaseResult[],
  reference: Reference | undefined,
  { screening }: { screening: boolean },
): Decided {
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
