import { mean, tidy } from '../numbers.js';
import { FALSE_ALARM_CHANCE, MAJORITY_TRIALS, TEST_SIZES, UNRESOLVED_CHANCE } from './constants.js';
import { chanceOfDrop, chanceOfTotalBreak, projectedChance } from './exact-test.js';
import { MEASURES } from './trials.js';
import type { CaseChange, Sample } from './types.js';

export const LARGEST_TEST = Math.max(...TEST_SIZES);

/** One more trial clears most suspects, so the first round is that small. */
const ROUND_SIZES = [2, ...TEST_SIZES];

export interface TestLimits {
  /** The mean must fall by more than this. */
  leastDrop: number;
  /** The p-value that proves a change. */
  provenChance: number;
  /** The most values that one run gathers. */
  mostPerRun: number;
}

export interface TestResult extends Pick<CaseChange, 'evidence'> {
  outcome: 'regressed' | 'suspect' | 'unresolved' | 'unchanged';
  wanted: number;
}

/** Shared among all cases and not only the suspects, which allows for picking suspects by their first trial. */
export function provenChance(suiteSize: number): number {
  return FALSE_ALARM_CHANCE / (suiteSize * MEASURES.length * TEST_SIZES.length);
}

/** Half of the largest test, unless the suite is so large that a case with five passes needs more to prove a total break. */
export function mostValuesPerRun(suiteSize: number): number {
  const half = LARGEST_TEST / 2;
  return chanceOfTotalBreak(MAJORITY_TRIALS, half) <= provenChance(suiteSize) ? half : LARGEST_TEST;
}

export const sampleOf = (values: readonly number[]): Sample => ({ trials: values.length, mean: tidy(mean(values)) });

/**
 * Tests whether values have fallen below a reference. `earlier` are from past runs, and were tested then.
 * Only a test of a fixed size can prove a drop. So stopping early can lose a proof, but never make a false one.
 */
export function testDrop(
  reference: readonly number[],
  { earlier, now, planned }: { earlier: readonly number[]; now: readonly number[]; planned: number },
  { leastDrop, provenChance, mostPerRun }: TestLimits,
): TestResult {
  const values = [...earlier, ...now];
  const usual = mean(reference);
  const hasFallen = (some: readonly number[]) => tidy(usual - mean(some)) > leastDrop;
  const evidenceOf = (some: readonly number[]) => ({ ...sampleOf(some), chance: chanceOfDrop(reference, some) });

  for (const size of TEST_SIZES) {
    if (size <= earlier.length || size > values.length) continue;
    const tested = values.slice(0, size);
    const evidence = hasFallen(tested) ? evidenceOf(tested) : undefined;
    if (evidence && evidence.chance <= provenChance) return { outcome: 'regressed', wanted: 0, evidence };
  }

  // A round that is partly played decides nothing, so a resumed run finishes it.
  const finished = Math.max(earlier.length + planned, ROUND_SIZES.findLast((size) => size <= values.length) ?? 0);
  const seen = values.slice(0, finished);
  if (seen.length === 0 || !hasFallen(seen)) return { outcome: 'unchanged', wanted: 0 };

  const fallen = seen.filter((value) => hasFallen([value]));
  const next = ROUND_SIZES.find((size) => size > values.length);
  if (
    next &&
    next - earlier.length <= mostPerRun &&
    projectedChance(reference, seen, fallen, LARGEST_TEST) <= provenChance
  )
    return { outcome: 'suspect', wanted: next - values.length };
  const evidence = evidenceOf(values);
  return evidence.chance < UNRESOLVED_CHANCE
    ? { outcome: 'unresolved', wanted: 0, evidence }
    : { outcome: 'unchanged', wanted: 0 };
}

/** A rise needs the same p-value as a drop. No trials are played to prove one. */
export function provenRise(
  reference: readonly number[],
  values: readonly number[],
  { leastDrop, provenChance }: TestLimits,
): CaseChange['evidence'] {
  if (chanceOfTotalBreak(reference.length, values.length) > provenChance) return undefined;
  if (tidy(mean(values) - mean(reference)) <= leastDrop) return undefined;
  const chance = chanceOfDrop(values, reference);
  return chance <= provenChance ? { ...sampleOf(values), chance } : undefined;
}
