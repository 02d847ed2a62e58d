import cdf from '@stdlib/stats-base-dists-t-cdf';
import quantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, tidy } from '../numbers.js';
import { spreadOf } from './noise.js';

/** The chance that noise alone gives an effect this large or larger. */
export function tailChance(effect: number, error: number, df: number): number {
  if (df <= 0 || tidy(effect) <= 0) return 1;
  return tidy(error) === 0 ? 0 : cdf(-effect / error, df);
}

const critical = new Map<string, number>();

/** How many standard errors an effect needs for `tailChance` to fall to `chance`. */
export function errorsNeeded(chance: number, df: number): number {
  const whole = Math.max(1, Math.floor(df));
  const key = `${chance} ${whole}`;
  if (!critical.has(key)) critical.set(key, quantile(1 - chance, whole));
  return critical.get(key) as number;
}

/** The 95% interval of a change. */
export function intervalOf(change: number, error: number, df: number): [number, number] {
  const reach = errorsNeeded(0.025, df) * error;
  return [tidy(change - reach), tidy(change + reach)];
}

/** A t-test with the case as the unit. A few cases can agree by luck, so their variance has a floor. */
export function pairedTest(changes: readonly number[], leastVariance = 0) {
  const { squares, df } = spreadOf(changes);
  const change = mean(changes);
  const error = Math.sqrt(Math.max(squares / df, leastVariance) / changes.length);
  return {
    change,
    error,
    df,
    chanceOfRise: tailChance(change, error, df),
    chanceOfDrop: tailChance(-change, error, df),
  };
}
