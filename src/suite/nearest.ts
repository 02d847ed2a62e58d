import { closest, distance } from 'fastest-levenshtein';

const LISTED = 24;

/** The valid name that was most likely meant, if one is close. */
export function nearest(typed: string, valid: readonly string[]): string | undefined {
  if (valid.length === 0) return undefined;
  const wanted = typed.slice(0, 200).toLowerCase();
  const lower = valid.map((name) => name.toLowerCase());
  const near = closest(wanted, lower);
  const isClose = distance(wanted, near) <= Math.max(2, wanted.length / 2.5);
  return valid[isClose ? lower.indexOf(near) : lower.findIndex((name) => name.startsWith(wanted))];
}

/** The end of a message about an unknown name: the nearest valid one, or else the choice. */
export function suggest(typed: string, valid: readonly string[]): string {
  if (valid.length === 0) return '';
  const near = nearest(typed, valid);
  if (near !== undefined) return ` Did you mean "${near}"?`;
  return ` Valid: ${valid.slice(0, LISTED).join(', ')}${valid.length > LISTED ? ', …' : '.'}`;
}
