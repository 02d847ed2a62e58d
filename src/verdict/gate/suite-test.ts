import quantile from '@stdlib/stats-base-dists-t-quantile';
import type { Series } from '../../records/history.js';
import { mean } from '../numbers.js';
import { ASSUMED_SWING_RUNS } from './constants.js';

/** One case: the trials of its series before `referenceEnd`, against `after`. */
export interface Pair {
  series: Series;
  referenceEnd: number;
  after: readonly number[];
}

export interface MeanChange {
  reference: number;
  change: number;
  /** How far luck moves the change in one direction, with no more than this chance. */
  margin: (chance: number) => number;
}

interface Sums {
  count: number;
  sum: number;
  squares: number;
}

const noSums = (): Sums => ({ count: 0, sum: 0, squares: 0 });

function add(sums: Sums, value: number): void {
  sums.count++;
  sums.sum += value;
  sums.squares += value * value;
}

const varianceOf = ({ count, sum, squares }: Sums) =>
  count < 2 ? 0 : Math.max(0, squares - (sum * sum) / count) / (count - 1);

/** Sums up a case's reference, and adds each of its steps from run to run to `steps`, by the later run's number. */
function readReference({ series: { values, runs }, referenceEnd }: Pair, steps: Map<number, Sums>) {
  const trials = noSums();
  let [runSum, runSize, squaredSizes] = [0, 0, 0];
  let previous: number | undefined;
  for (let index = 0; index < referenceEnd; index++) {
    const run = runs[index] as number;
    add(trials, values[index] as number);
    runSum += values[index] as number;
    runSize++;
    if (index + 1 < referenceEnd && runs[index + 1] === run) continue;
    if (previous !== undefined) {
      const step = steps.get(run) ?? noSums();
      if (step.count === 0) steps.set(run, step);
      add(step, runSum / runSize - previous);
    }
    previous = runSum / runSize;
    squaredSizes += runSize ** 2;
    runSum = 0;
    runSize = 0;
  }
  return { trials, swingShare: squaredSizes / referenceEnd ** 2 };
}

/**
 * The variance that all cases of a run share: how much more the mean step varies than independent cases explain.
 * Steps are used so that a drift is not taken for swing. Neighbours overlap, so three of them count as two.
 */
function sharedSwing(steps: Iterable<Sums>, assumed: number) {
  const known = [...steps].filter(({ count }) => count > 1);
  let [excess, weight] = [0, 0];
  for (const step of known) {
    excess += (step.count * ((step.sum / step.count) ** 2 - varianceOf(step) / step.count)) / 2;
    weight += step.count;
  }
  const measuredRuns = (2 * known.length) / 3;
  const df = ASSUMED_SWING_RUNS + measuredRuns;
  const measured = weight > 0 ? excess / weight : 0;
  return { variance: Math.max(0, (ASSUMED_SWING_RUNS * assumed + measuredRuns * measured) / df), df };
}

/** A paired t-test with the case as the unit, widened by how much whole runs swing. `after` spans `runs` runs. */
export function meanChange(pairs: readonly Pair[], runs: number): MeanChange | undefined {
  const cases = pairs.length;
  if (cases < 2) return undefined;
  const steps = new Map<number, Sums>();
  const changes = noSums();
  let [reference, trialVariance, expectedVariance, swingShare] = [0, 0, 0, 1 / runs];
  for (const pair of pairs) {
    const { trials, swingShare: share } = readReference(pair, steps);
    add(changes, mean(pair.after) - trials.sum / trials.count);
    reference += trials.sum / trials.count / cases;
    trialVariance += varianceOf(trials) / cases;
    expectedVariance += (varianceOf(trials) * (1 / trials.count + 1 / pair.after.length)) / cases;
    swingShare += share / cases;
  }
  // A few cases can change alike by luck, so their variance is at least what their histories show.
  const own = Math.max(varianceOf(changes), expectedVariance) / cases;
  const swing = sharedSwing(steps.values(), trialVariance / cases);
  const shared = swing.variance * swingShare;
  const variance = own + shared;
  // Welch and Satterthwaite's degrees of freedom for a sum of two variances.
  const df = variance ** 2 / (own ** 2 / (cases - 1) + shared ** 2 / swing.df);
  return {
    reference,
    change: changes.sum / cases,
    margin: (chance) => (df > 0 ? quantile(1 - chance, df) * Math.sqrt(variance) : 0),
  };
}
