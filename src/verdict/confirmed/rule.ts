import type { History } from '../../records/baseline.js';
import { mean, tidy } from '../numbers.js';
import { FURTHER_TRIALS } from './further-trials.js';
import { runsOf } from './history.js';
import { caseNoise, type Noise, pool, type Spread, spreadAcrossCases, spreadOf, spreadOverTime } from './noise.js';
import { errorsNeeded, intervalOf, pairedTest, tailChance } from './student.js';

/** The false alarms allowed in a run: for all its cases together, and for its mean. */
const CASES_CHANCE = 0.005;
const MEAN_CHANCE = 0.003;
/** A drop is worth further trials once it is this many times the case's usual swing. */
const SUSPECT_SWINGS = 2;
/** With fewer degrees of freedom than this, the history says too little of the suite's noise. */
const ENOUGH_DF = 30;
/** How many cases are played again to find out whether a suite has noise at all. */
const PROBES = 3;
const FEWEST_FOR_MEAN = 3;
/** Fewer cases than this fall by the same step too often to take it as a sign that there is no noise. */
const ENOUGH_TO_AGREE = 8;
/** What rounding to whole numbers hides: a score can repeat exactly although it sits on the edge. */
const ROUNDING_VARIANCE = 1 / 12;
/** In standard errors, the margin that gives four chances in five. */
const POWER = 0.84;

export interface Limits {
  maxDrop: number;
  maxMeanDrop: number;
}

/** The overall scores of one case. Neither its history nor this run's planned trials are empty. */
export interface Sample {
  history: History;
  scores: number[];
  further?: number[];
}

export interface Change {
  reference: number;
  delta: number;
  interval?: [number, number];
  /** The standard deviation of one trial. */
  noise?: number;
  verdict: 'unchanged' | 'improved' | 'suspected' | 'regressed';
  /** It needs further trials. */
  retry?: true;
}

export interface Assessment {
  changes: Change[];
  mean?: { delta: number; interval: [number, number]; regressed: boolean };
  /** Whether this suite has ever shown noise. */
  noisy: boolean;
  /** The smallest drops that this run would have found four times in five. */
  detectable: { case?: number; mean?: number };
}

interface Measured extends Sample {
  reference: number;
  trials: number;
  change: number;
  /** The change's variance, in units of one trial's. */
  weight: number;
  /** Without noise, every accepted score is the case's true one. */
  best: number;
  past: Spread;
}

function measure(sample: Sample): Measured {
  const { history, scores } = sample;
  const accepted = history.reference.flat();
  const runs = runsOf(history);
  const reference = mean(accepted);
  return {
    ...sample,
    reference,
    trials: accepted.length,
    change: tidy(mean(scores) - reference),
    weight: 1 / scores.length + 1 / accepted.length,
    best: Math.max(...runs.map(mean)),
    past: spreadOverTime(runs),
  };
}

const varies = (scores: readonly number[]) => scores.some((score) => score !== scores[0]);
const fallFromBest = ({ best, scores }: Measured) => tidy(best - mean(scores));

function zigzags({ history }: Sample): boolean {
  const levels = runsOf(history).map(mean);
  const steps = levels
    .slice(1)
    .map((level, index) => Math.sign(level - (levels[index] as number)))
    .filter(Boolean);
  return steps.filter((step, index) => step === -(steps[index - 1] ?? 0)).length >= 2;
}

/** Repeats that differ are noise. A score that moved between runs may have had a reason, unless it keeps turning. */
function showsNoise(sample: Sample): boolean {
  return varies(trialsOf(sample)) || runsOf(sample.history).some(varies) || zigzags(sample);
}

const trialsOf = ({ scores, further = [] }: Sample) => [...scores, ...further];

/** The cases that fell furthest. Coarse scores repeat by chance, so in a suite that mostly stood still, risers fill up. */
function probesOf(cases: readonly Measured[], { maxDrop }: Limits, anyFall: boolean): Measured[] {
  const fallen = cases
    .filter((item) => anyFall || fallFromBest(item) > maxDrop)
    .sort((a, b) => fallFromBest(b) - fallFromBest(a));
  const stoodStill = cases.filter(({ change }) => change === 0).length >= cases.length / 2;
  const risen = fallen.length > 0 && stoodStill && !anyFall ? cases.filter(({ change }) => change > maxDrop) : [];
  return [...fallen, ...risen].slice(0, PROBES);
}

function assessMean(cases: readonly Measured[], suite: Spread, { maxMeanDrop }: Limits) {
  if (cases.length < FEWEST_FOR_MEAN) return undefined;
  const expected = suite.df > 0 ? (suite.squares / suite.df) * mean(cases.map(({ weight }) => weight)) : 0;
  const { change, error, df, chanceOfDrop } = pairedTest(
    cases.map((item) => item.change),
    expected / 2,
  );
  return {
    delta: tidy(change),
    interval: intervalOf(change, error, df),
    regressed: tidy(-change) > maxMeanDrop && chanceOfDrop < MEAN_CHANCE,
    detectable: Math.max(maxMeanDrop, errorsNeeded(MEAN_CHANCE, df) * error) + POWER * error,
  };
}

function detectableDrop(
  { trials, scores, weight }: Measured,
  { variance, df }: Noise,
  chance: number,
  maxDrop: number,
): number {
  const swing = Math.sqrt(variance * weight);
  const toSuspect = Math.max(maxDrop, SUSPECT_SWINGS * swing) + POWER * swing;
  const error = Math.sqrt(variance * (1 / trials + 1 / (scores.length + FURTHER_TRIALS)));
  return Math.max(toSuspect, (errorsNeeded(chance, df + FURTHER_TRIALS) + POWER) * error);
}

/**
 * Called twice. With `screening` it names the suspects. After their further trials, it decides which drops are real.
 * `wasNoisy` is the last accepted run's `noisy`.
 */
export function assess(
  samples: readonly Sample[],
  limits: Limits,
  { wasNoisy, screening }: { wasNoisy: boolean; screening: boolean },
): Assessment {
  const cases = samples.map(measure);
  const noisy = wasNoisy || cases.some(showsNoise);
  const known = pool(cases.flatMap(({ past, scores }) => [past, spreadOf(scores)]));
  const suite = known.df >= ENOUGH_DF ? known : pool([known, spreadAcrossCases(cases)]);
  const retried = cases.filter(({ further }) => further);
  const meanTest = assessMean(cases, pool([known, ...retried.map(({ further = [] }) => spreadOf(further))]), limits);

  // In a suite that has shown no noise, a few repeats tell whether the plain rule can be trusted.
  const meanNeedsProbe = screening && !noisy && cases.length < ENOUGH_TO_AGREE && Boolean(meanTest?.regressed);
  const probes = new Set(screening && !noisy ? probesOf(cases, limits, meanNeedsProbe) : []);
  const isExact = !noisy && retried.length > 0;

  // Shared among all cases, not only the suspects: any of them could have been the unlucky one.
  const chance = CASES_CHANCE / cases.length;
  const leastVariance = noisy && cases.every((item) => trialsOf(item).every(Number.isInteger)) ? ROUNDING_VARIANCE : 0;
  const noises = cases.map((item) => caseNoise(pool([item.past, spreadOf(trialsOf(item))]), suite));
  const changes = cases.map((item, index): Change => {
    const { reference, further, trials } = item;
    const noise = noises[index] as Noise;
    if (isExact && fallFromBest(item) > limits.maxDrop) {
      return { reference: item.best, delta: -fallFromBest(item), noise: 0, verdict: 'regressed' };
    }
    const now = trialsOf(item);
    const delta = tidy(mean(now) - reference);
    const swing = Math.sqrt(noise.variance * (1 / now.length + 1 / trials));
    const standsOut = Math.abs(delta) > Math.max(limits.maxDrop, SUSPECT_SWINGS * swing);
    const interval = noise.df > 0 ? intervalOf(delta, swing, noise.df) : undefined;
    const change = { reference: tidy(reference), delta, interval, noise: interval && tidy(Math.sqrt(noise.variance)) };
    if (screening && (probes.has(item) || (standsOut && delta < 0)))
      return { ...change, verdict: delta > limits.maxDrop ? 'improved' : 'suspected', retry: true };
    const error = Math.max(swing, Math.sqrt(leastVariance * (1 / now.length + 1 / trials)));
    if (further?.length && -delta > limits.maxDrop && tailChance(-delta, error, noise.df) < chance)
      return { ...change, verdict: 'regressed' };
    return { ...change, verdict: standsOut && (interval?.[0] ?? delta) > 0 ? 'improved' : 'unchanged' };
  });

  const drops = cases
    .flatMap((item, index) => (noises[index]?.df ? detectableDrop(item, noises[index], chance, limits.maxDrop) : []))
    .sort((a, b) => a - b);
  return {
    changes,
    mean: meanTest && {
      delta: meanTest.delta,
      interval: meanTest.interval,
      regressed: meanTest.regressed && !meanNeedsProbe,
    },
    noisy,
    detectable: { case: drops[Math.floor(drops.length / 2)], mean: meanTest?.detectable },
  };
}
