import type { Series } from '../../records/history.js';
import { tidy } from '../numbers.js';
import {
  LARGEST_TEST,
  mostValuesPerRun,
  provenChance,
  provenRise,
  sampleOf,
  type TestLimits,
  type TestResult,
  testDrop,
} from './sequential-test.js';
import { referenceOf, splitAtRecentRuns } from './series.js';
import { valuesOf } from './trials.js';
import type { CaseChange, GateCase, GateSettings, Measure, Outcome } from './types.js';

const WORST_FIRST: readonly Outcome[] = ['regressed', 'suspect', 'unresolved', 'improved', 'unchanged'];

export interface CaseComparison {
  change: CaseChange;
  wanted: number;
  /** Whether a drop stays open: the one that began in an earlier run, and one in this run's trials alone. */
  isOpen: { earlier: boolean; now: boolean };
  hasLastingRise: boolean;
}

export function worstOutcome(outcomes: readonly (Outcome | undefined)[]): Outcome | undefined {
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome));
}

function limitsOf(measure: Measure, { maxDrop, suiteSize }: GateSettings): TestLimits {
  return {
    leastDrop: measure === 'scores' ? maxDrop : 0,
    provenChance: provenChance(suiteSize),
    mostPerRun: mostValuesPerRun(suiteSize),
  };
}

/** A trial that fails a check gives no score. So it can take more trials than values, up to a limit. */
function inTrials(result: TestResult, played: number, values: number): TestResult {
  if (result.wanted === 0) return result;
  const wanted = Math.min(Math.ceil((result.wanted * played) / values), LARGEST_TEST - played);
  return wanted > 0 ? { ...result, wanted } : { outcome: 'unresolved', wanted: 0 };
}

/** Compares one measure of a case with its history. Undefined if either side has no value. */
export function compareCase(
  item: GateCase,
  series: Series,
  measure: Measure,
  settings: GateSettings,
): CaseComparison | undefined {
  const reference = referenceOf(series);
  const planned = valuesOf(item.planned, measure);
  const now = [...planned, ...valuesOf(item.further, measure)];
  if (reference.length === 0 || now.length === 0) return undefined;

  const limits = limitsOf(measure, settings);
  const played = item.planned.length + item.further.length;
  const test = (earlier: readonly number[]) =>
    inTrials(testDrop(reference, { earlier, now, planned: planned.length }, limits), played, now.length);
  // This run is also tested alone, or a mild drop in earlier runs would hide a new and large one.
  const alone = test([]);
  const continued = series.unresolved && test(series.unresolved.values);
  const worst = continued && worstOutcome([alone.outcome, continued.outcome]) === continued.outcome ? continued : alone;

  const { referenceEnd, recent } = splitAtRecentRuns(series);
  const [before, after] = [sampleOf(reference), sampleOf(now)];
  const mayHaveRisen = worst.outcome === 'unchanged' && after.mean > before.mean && planned.length > 0;
  const lastingRise = mayHaveRisen
    ? provenRise(reference.slice(0, referenceEnd), [...recent, ...planned], limits)
    : undefined;
  const rise = lastingRise ?? (mayHaveRisen ? provenRise(reference, planned, limits) : undefined);
  return {
    change: {
      outcome: rise ? 'improved' : worst.outcome,
      reference: before,
      now: after,
      change: tidy(after.mean - before.mean),
      evidence: rise ?? worst.evidence,
    },
    wanted: Math.max(alone.wanted, continued?.wanted ?? 0),
    isOpen: {
      earlier: continued !== undefined && continued.outcome !== 'unchanged',
      now: alone.outcome !== 'unchanged',
    },
    hasLastingRise: lastingRise !== undefined,
  };
}
