import type { AcceptedCase } from '../records/baseline.js';

type Matchable = Pick<AcceptedCase, 'id' | 'definition'>;

/** From the surest sign that two cases are one to the least sure. A renamed case is known by its input. */
const SIGNS: ((item: Matchable) => string)[] = [
  ({ id, definition }) => `${definition.input} ${id}`,
  ({ definition: { input, fixture, checks, expectations } }) => [input, fixture, checks, expectations].join(),
  ({ definition }) => definition.input ?? '',
  ({ id }) => id,
];

/** The accepted case that each of today's is, by today's id. None is given twice. */
export function matchCases(cases: readonly Matchable[], accepted: readonly AcceptedCase[]): Map<string, AcceptedCase> {
  const matches = new Map<string, AcceptedCase>();
  let [open, left] = [cases, accepted];
  for (const signOf of SIGNS) {
    const bySign = new Map<string, AcceptedCase[]>();
    for (const item of left.toReversed()) {
      const alike = bySign.get(signOf(item));
      if (alike) alike.push(item);
      else bySign.set(signOf(item), [item]);
    }
    open = open.filter((item) => {
      const match = bySign.get(signOf(item))?.pop();
      if (match) matches.set(item.id, match);
      return !match;
    });
    left = [...bySign.values()].flatMap((alike) => alike.reverse());
  }
  return matches;
}
