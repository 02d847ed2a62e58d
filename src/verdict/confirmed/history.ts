import type { History } from '../../records/baseline.js';
import { mean } from '../numbers.js';
import { caseNoise, pool, spreadOverTime } from './noise.js';
import { pairedTest, tailChance } from './student.js';

/** Whatever luck is in a reference stays there for good, so it is long. */
const REFERENCE_RUNS = 20;
/** An improvement has lasted once it holds over this many runs. */
const RECENT_RUNS = 5;
/** A new reference starts from the last of those, since the first may still be from before the rise. */
const SEED_RUNS = 3;
const TRIALS_PER_RUN = 10;
/** Asked of every case after every run, and each false yes lifts a reference by luck: so they are small. */
const CASE_RISE_CHANCE = 0.0001;
const SUITE_RISE_CHANCE = 0.002;

/** After this many, the reference is taken to have been lucky. */
const MOST_DOUBTS = 5;

interface Accepted {
  history: History;
  scores: number[];
  isInconclusive?: boolean;
}

export const NO_HISTORY: History = { reference: [], recent: [] };

export const runsOf = ({ reference, recent }: History): number[][] => [...reference, ...recent];

/** Once full, the reference stands still. If it followed the scores, it would follow a slow decline too. */
function withRun({ history, scores, isInconclusive }: Accepted): History {
  const { reference, recent, doubts = 0 } = history;
  // A real drop would hide itself by joining the reference, while the next runs know more and can prove it.
  if (isInconclusive && doubts < MOST_DOUBTS) return { reference, recent, doubts: doubts + 1 };
  if (scores.length === 0) return { reference, recent };
  const run = scores.slice(0, TRIALS_PER_RUN);
  if (reference.length < REFERENCE_RUNS) return { reference: [...reference, run], recent };
  return { reference, recent: [...recent, run].slice(-RECENT_RUNS) };
}

/** The last few runs, and the reference before them. Undefined while there are too few of either. */
function beforeAndAfter(history: History) {
  const runs = runsOf(history);
  if (runs.length < 2 * RECENT_RUNS) return undefined;
  const [before, latest] = [runs.slice(0, -RECENT_RUNS).flat(), runs.slice(-RECENT_RUNS)];
  const rises = latest.map((run) => mean(run) - mean(before));
  return { rises, weight: 1 / before.length + 1 / latest.flat().length, spread: spreadOverTime(runs) };
}

/** Every one of the runs has a fair share in the rise: one good night is not enough. */
const hasLasted = (rises: number[]) => Math.min(...rises) > mean(rises) / 4;

/** Adds an accepted run. A lasting rise, of one case or of the suite, becomes the new reference. */
export function advance(cases: readonly Accepted[]): History[] {
  const next = cases.map(withRun);
  const trends = next.map(beforeAndAfter);
  const known = trends.filter((trend) => trend !== undefined);
  const suite = pool(known.map(({ spread }) => spread));
  const byRun = Array.from({ length: RECENT_RUNS }, (_, run) => mean(known.map(({ rises }) => rises[run] ?? 0)));
  const allRose =
    known.length >= 3 &&
    hasLasted(byRun) &&
    pairedTest(known.map(({ rises }) => mean(rises))).chanceOfRise < SUITE_RISE_CHANCE;
  return next.map((history, index) => {
    const trend = trends[index];
    if (!trend) return history;
    const { variance, df } = caseNoise(trend.spread, suite);
    const rose =
      allRose ||
      (hasLasted(trend.rises) &&
        tailChance(mean(trend.rises), Math.sqrt(variance * trend.weight), df) < CASE_RISE_CHANCE);
    return rose ? { reference: runsOf(history).slice(-SEED_RUNS), recent: [] } : history;
  });
}
