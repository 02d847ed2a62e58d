export const USD_FORM = 'an amount of US dollars, such as 25 or 2.50';

export function parseUsd(text: string): number | undefined {
  return /^\d{1,9}(\.\d+)?$/.test(text.trim()) ? Number(text) : undefined;
}
