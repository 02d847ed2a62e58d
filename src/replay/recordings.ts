import type { Baseline } from '../records/baseline.js';
import type { Replay, Report } from '../records/report.js';
import type { Snapshot } from '../records/snapshot.js';
import type { Event } from '../records/transcript.js';
import { newestPart } from '../verdict/comparability.js';

/** A trial that passed, and what it was a trial of. */
export interface Recording {
  events: Event[];
  definition: Record<string, string>;
  snapshot: Snapshot;
}

export interface Recordings {
  against: Replay['against'];
  byCase: Map<string, Recording>;
  /** What the recorded run cost for each of its cases. */
  usdPerCase: number;
  /** If they are from the baseline. */
  baseline?: Baseline;
}

export function recordingsOfBaseline(baseline: Baseline): Recordings | undefined {
  const newest = newestPart(baseline);
  if (!newest) return undefined;
  const parts = Object.values(baseline.parts);
  const byCase = new Map<string, Recording>();
  for (const { cases, snapshot } of parts) {
    for (const { id, events, definition, statuses } of cases) {
      // A case that has failed since has a transcript of an older app.
      if (events && statuses.at(-1) === 'passed') byCase.set(id, { events, definition, snapshot });
    }
  }
  const runs = parts.flatMap(({ trend }) => trend.slice(-1));
  const sum = (key: 'usd' | 'cases') => runs.reduce((total, run) => total + run[key], 0);
  const { commit, startedAt } = newest.run;
  return { against: { commit, startedAt }, baseline, byCase, usdPerCase: sum('usd') / sum('cases') || 0 };
}

export function recordingsOfReport({
  cases,
  snapshot,
  commit,
  startedAt,
  usage,
  replay,
}: Report): Recordings | undefined {
  if (!snapshot || replay || cases.length === 0) return undefined;
  const byCase = new Map<string, Recording>();
  for (const { id, status, trials, definition } of cases) {
    if (status === 'passed' && trials[0]) byCase.set(id, { events: trials[0].events, definition, snapshot });
  }
  return { against: { commit, startedAt }, byCase, usdPerCase: usage.usd / cases.length };
}
