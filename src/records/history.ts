import * as z from 'zod';

/** One measure of a case's stored trials, oldest first. Two flat lists keep a large baseline small. */
const seriesSchema = z
  .object({
    values: z.array(z.number()),
    /** For each value, the number of the run that gave it. */
    runs: z.array(z.int()),
    /** A drop that is neither proven nor cleared: the run in which it began, and every trial since. */
    unresolved: z.object({ since: z.int(), values: z.array(z.number()) }).optional(),
  })
  .refine(({ values, runs }) => values.length === runs.length, 'values and runs must have the same length');

export const caseHistorySchema = z.object({
  /** 1 for a trial that passed, and 0 for one that failed. */
  passes: seriesSchema,
  /** The overall score of each trial that has one. */
  scores: seriesSchema,
  knownFailure: z.literal(true).optional(),
});

export const partHistorySchema = z.object({
  /** The number of the last run that wrote this part. */
  lastRun: z.int(),
});

export type Series = z.infer<typeof seriesSchema>;
export type CaseHistory = z.infer<typeof caseHistorySchema>;
export type PartHistory = z.infer<typeof partHistorySchema>;

/** Cases that were played in the same runs can hold one list of them, which halves the memory of a long history. */
export function runSharer(): (history: CaseHistory) => CaseHistory {
  const known = new Map<string, number[]>();
  return (history) => {
    for (const series of [history.passes, history.scores]) {
      const key = series.runs.join();
      series.runs = known.get(key) ?? series.runs;
      known.set(key, series.runs);
    }
    return history;
  };
}

/** What version 1.0 stored of a case's past runs. */
export interface CaseHistoryV1 {
  statuses: readonly ('passed' | 'failed')[];
  passing: boolean;
  history?: { reference: readonly number[][]; recent: readonly number[][]; doubts?: number };
}

/** Version 1.0 did not number its runs. It kept at most 25, and left out at most 5 after them. */
export const PART_HISTORY_FROM_V1: PartHistory = { lastRun: 30 };

function seriesEndingAt(lastRun: number, runs: readonly number[][]): Series {
  const firstRun = lastRun - runs.length + 1;
  return { values: runs.flat(), runs: runs.flatMap((run, index) => run.map(() => firstRun + index)) };
}

/** Passes come from the statuses alone: a score does not say whether the checks and criteria held. */
export function caseHistoryFromV1({ statuses, passing, history }: CaseHistoryV1): CaseHistory {
  const { lastRun } = PART_HISTORY_FROM_V1;
  const { reference = [], recent = [], doubts = 0 } = history ?? {};
  const passes = statuses.map((status) => [Number(status === 'passed')]);
  return {
    passes: seriesEndingAt(lastRun, passes),
    scores: seriesEndingAt(lastRun - doubts, [...reference, ...recent]),
    ...(passing ? {} : { knownFailure: true }),
  };
}
