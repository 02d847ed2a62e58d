import type { Series } from '../../records/history.js';
import { LASTING_RUNS, REFERENCE_RUNS } from './constants.js';

export const EMPTY_SERIES: Series = { values: [], runs: [] };

/** The index after the last trial of the first `count` runs. */
function endOfFirstRuns({ runs }: Series, count: number): number {
  let seen = 0;
  for (let index = 0; index < runs.length; index++) {
    if ((index === 0 || runs[index] !== runs[index - 1]) && ++seen > count) return index;
  }
  return runs.length;
}

/** The index of the first trial of the last `count` runs. */
export function startOfLastRuns({ runs }: Series, count: number): number {
  let seen = 0;
  for (let end = runs.length; end > 0; end--) {
    if ((end === runs.length || runs[end - 1] !== runs[end]) && ++seen > count) return end;
  }
  return 0;
}

/** The reference is the trials before this index. */
export function endOfReference(series: Series): number {
  const end = endOfFirstRuns(series, REFERENCE_RUNS);
  const { runs, unresolved } = series;
  return unresolved ? Math.min(end, runs.findLastIndex((run) => run < unresolved.since) + 1) : end;
}

export const referenceOf = (series: Series): number[] => series.values.slice(0, endOfReference(series));

/** The stored runs that make a lasting change together with this run, and where the reference ends without them. */
export function splitAtRecentRuns(series: Series): { referenceEnd: number; recent: number[] } {
  const start = startOfLastRuns(series, LASTING_RUNS - 1);
  return { referenceEnd: Math.min(start, endOfReference(series)), recent: series.values.slice(start) };
}

export function lastRuns(series: Series): Series {
  const start = startOfLastRuns(series, LASTING_RUNS);
  return { values: series.values.slice(start), runs: series.runs.slice(start) };
}

/** Keeps the runs of the reference and the last few. */
export function withRun(series: Series, run: number, values: readonly number[]): Series {
  if (values.length === 0) return { values: series.values, runs: series.runs };
  const end = endOfFirstRuns(series, REFERENCE_RUNS);
  const dropped = Math.max(0, startOfLastRuns(series, LASTING_RUNS - 1) - end);
  return {
    values: series.values.toSpliced(end, dropped).concat(values),
    runs: series.runs.toSpliced(end, dropped).concat(values.map(() => run)),
  };
}
