import { mean } from '../numbers.js';

/** Evidence of how much scores vary: a sum of squares and its degrees of freedom. */
export interface Spread {
  squares: number;
  df: number;
}

export interface Noise {
  variance: number;
  df: number;
}

/** The suite's noise counts for a case as much as this many of its own trials. */
const SUITE_WEIGHT = 10;

export function pool(spreads: readonly Spread[]): Spread {
  const total = { squares: 0, df: 0 };
  for (const { squares, df } of spreads) {
    total.squares += squares;
    total.df += df;
  }
  return total;
}

export function spreadOf(scores: readonly number[]): Spread {
  if (scores.length < 2) return { squares: 0, df: 0 };
  const centre = mean(scores);
  return { squares: scores.reduce((sum, score) => sum + (score - centre) ** 2, 0), df: scores.length - 1 };
}

/** From the steps between neighbours (von Neumann), so that a real rise or drift is hardly taken for noise. */
export function spreadOverTime(runs: readonly number[][]): Spread {
  const scores = runs.flat();
  const steps = scores.length - 1;
  if (steps < 1) return { squares: 0, df: 0 };
  let sum = 0;
  for (let index = 0; index < steps; index++) sum += ((scores[index + 1] as number) - (scores[index] as number)) ** 2;
  const df = (2 * steps ** 2) / (3 * steps - 1);
  return { squares: (df * sum) / (2 * steps), df };
}

/** For a suite with little history: from this run's changes, less the largest few, which may be real. */
export function spreadAcrossCases(changes: readonly { change: number; weight: number }[]): Spread {
  const sorted = changes.map(({ change }) => change).sort((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)] ?? 0;
  const squares = changes.map(({ change, weight }) => (change - median) ** 2 / weight).sort((a, b) => a - b);
  const kept = squares.slice(0, -Math.ceil(squares.length * 0.02));
  return { squares: kept.reduce((sum, square) => sum + square, 0), df: Math.max(0, kept.length - 1) };
}

/** A case's own evidence, drawn towards the suite's while there is little of it. */
export function caseNoise(own: Spread, suite: Spread): Noise {
  const weight = Math.min(SUITE_WEIGHT, suite.df);
  const df = own.df + weight;
  if (df === 0) return { variance: 0, df };
  return { variance: (own.squares + (weight > 0 ? (weight * suite.squares) / suite.df : 0)) / df, df };
}
