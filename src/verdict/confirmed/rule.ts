import type { History } from '../../records/baseline.js';
import { mean, tidy } from '../numbers.js';
import { FURTHER_TRIALS } from './further-trials.js';
import { runsOf } from './history.js';
import { caseNoise, type Noise, pool, type Spread, spreadAcrossCases, spreadOf, spreadOverTime } from './noise.js';
import { errorsNeeded, intervalOf, pairedTest, tailChance } from './student.js';

/** The false alarms allowed in a run: for all its cases together, and for its mean. */
const CASES_CHANCE = 0.005;
const MEAN_CHANCE = 0.003;
/**
 * Several borne-out drops in one run need less evidence each: luck puts two, three or four cases under these
 * chances, each shared among all cases, in one run of 2,000.
 */
const JOINT_CHANCES = [CASES_CHANCE, 0.032, 0.14, 0.33];
/** A drop this unlikely is not proven, and not cleared either. */
const DOUBT_CHANCE = 0.2;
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
  verdict: 'unchanged' | 'improved' | 'suspected' | 'inconclusive' | 'regressed';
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

interface Fall extends Pick<Change, 'delta' | 'interval' | 'noise'> {
  swing: number;
  /** The chance that noise alone gives a drop this large. */
  byLuck: number;
}

function fallOf(item: Measured, { variance, df }: Noise, leastVariance: number): Fall {
  const now = trialsOf(item);
  const delta = tidy(mean(now) - item.reference);
  const weight = 1 / now.length + 1 / item.trials;
  const swing = Math.sqrt(variance * weight);
  const byLuck = tailChance(-delta, Math.sqrt(Math.max(variance, leastVariance) * weight), df);
  if (df === 0) return { delta, swing, byLuck };
  return { delta, swing, byLuck, interval: intervalOf(delta, swing, df), noise: tidy(Math.sqrt(variance)) };
}

/** A retried drop is a regression if its `byLuck` is under this. */
function chanceThatProves(retried: readonly Fall[], cases: number): number {
  const isMet = (chance: number, others: number) =>
    retried.filter(({ byLuck }) => byLuck < chance / cases).length > others;
  return (JOINT_CHANCES.findLast(isMet) ?? CASES_CHANCE) / cases;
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
  { wasNoisy, screening, isShard = false }: { wasNoisy: boolean; screening: boolean; isShard?: boolean },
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
  const falls = cases.map((item, index) => fallOf(item, noises[index] as Noise, leastVariance));
  const retriedFalls = falls.filter(({ delta }, index) => cases[index]?.further?.length && -delta > limits.maxDrop);
  // Whole-number scores fall in equal steps, so there several alike are no more telling than one.
  const provenChance = leastVariance > 0 ? chance : chanceThatProves(retriedFalls, cases.length);
  const changes = cases.map((item, index): Change => {
    if (isExact && fallFromBest(item) > limits.maxDrop) {
      return { reference: item.best, delta: -fallFromBest(item), noise: 0, verdict: 'regressed' };
    }
    const { delta, swing, interval, noise, byLuck } = falls[index] as Fall;
    const change = { reference: tidy(item.reference), delta, interval, noise };
    const standsOut = Math.abs(delta) > Math.max(limits.maxDrop, SUSPECT_SWINGS * swing);
    // A shard knows less of the noise than the merge, which cannot buy trials. So it retries every large drop.
    const isSuspect = (standsOut && delta < 0) || (isShard && -delta > 2 * limits.maxDrop);
    if (screening && (probes.has(item) || isSuspect))
      return { ...change, verdict: delta > limits.maxDrop ? 'improved' : 'suspected', retry: true };
    if (screening || -delta <= limits.maxDrop) {
      return { ...change, verdict: standsOut && (interval?.[0] ?? delta) > 0 ? 'improved' : 'unchanged' };
    }
    if (item.further?.length && byLuck < provenChance) return { ...change, verdict: 'regressed' };
    const isDoubtful = byLuck < DOUBT_CHANCE / cases.length || (interval?.[1] ?? 0) < -limits.maxDrop;
    return { ...change, verdict: isDoubtful ? 'inconclusive' : 'unchanged' };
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
