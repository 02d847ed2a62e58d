import type { History } from '../../records/baseline.js';
import { mean } from '../numbers.js';
import { caseNoise, pool, type Spread, spreadOverTime } from './noise.js';
import { pairedTest, tailChance } from './student.js';

const REFERENCE_RUNS = 10;
/** An improvement has lasted once it holds over this many runs. */
const RECENT_RUNS = 5;
/** A new reference starts from the last of those, since the first may still be from before the rise. */
const SEED_RUNS = 3;
const TRIALS_PER_RUN = 10;
/** Asked of every case after every run, and each false yes lifts a reference by luck: so they are small. */
const CASE_RISE_CHANCE = 0.001;
const SUITE_RISE_CHANCE = 0.002;

export const NO_HISTORY: History = { reference: [], recent: [] };

export const runsOf = ({ reference, recent }: History): number[][] => [...reference, ...recent];

/** Once full, the reference stands still. If it followed the scores, it would follow a slow decline too. */
function withRun({ reference, recent }: History, scores: number[]): History {
  if (scores.length === 0) return { reference, recent };
  const run = scores.slice(0, TRIALS_PER_RUN);
  if (reference.length < REFERENCE_RUNS) return { reference: [...reference, run], recent };
  return { reference, recent: [...recent, run].slice(-RECENT_RUNS) };
}

const riseOf = ({ reference, recent }: History) => mean(recent.flat()) - mean(reference.flat());

function hasRisen(history: History, suite: Spread): boolean {
  const { variance, df } = caseNoise(spreadOverTime(runsOf(history)), suite);
  const error = Math.sqrt(variance * (1 / history.recent.flat().length + 1 / history.reference.flat().length));
  return tailChance(riseOf(history), error, df) < CASE_RISE_CHANCE;
}

/** Adds an accepted run. A lasting rise, of one case or of the suite, becomes the new reference. */
export function advance(cases: readonly { history: History; scores: number[] }[]): History[] {
  const next = cases.map(({ history, scores }) => withRun(history, scores));
  const settled = new Set(next.filter(({ recent }) => recent.length === RECENT_RUNS));
  const suite = pool([...settled].map((history) => spreadOverTime(runsOf(history))));
  const rises = [...settled].map(riseOf);
  const allRose = rises.length >= 3 && pairedTest(rises).chanceOfRise < SUITE_RISE_CHANCE;
  return next.map((history) =>
    settled.has(history) && (allRose || hasRisen(history, suite))
      ? { reference: history.recent.slice(-SEED_RUNS), recent: [] }
      : history,
  );
}
