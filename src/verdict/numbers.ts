export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Removes float dust, so that 8.3 − 7.8 is 0.5 and no more. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function standardDeviation(values: readonly number[]): number | undefined {
  if (values.length < 2) return undefined;
  const centre = mean(values);
  return tidy(Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1)));
}
