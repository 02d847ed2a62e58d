import { Refusal } from '../errors.js';
import type { Selection } from '../records/report.js';
import { suggest } from './nearest.js';
import type { Case } from './suite.js';

/** A run that picks by id or tag sees only a part of a kind, so it cannot stand for it in the baseline. */
export function isFiltered({ ids, tags }: Selection): boolean {
  return Boolean(ids?.length || tags?.length);
}

export function unknownNames(noun: string, wanted: readonly string[], known: readonly string[]) {
  const all = new Set(known);
  return wanted
    .filter((name) => !all.has(name))
    .map((name) => ({ message: `No case has the ${noun} "${name}".${suggest(name, [...all])}` }));
}

export function selectCases(cases: Case[], { ids = [], kind, tags = [] }: Selection): Case[] {
  const problems = [
    ...unknownNames('id', ids, ids.length > 0 ? cases.map(({ id }) => id) : []),
    ...unknownNames('tag', tags, tags.length > 0 ? cases.flatMap((item) => item.tags) : []),
  ];
  if (problems.length > 0) throw new Refusal(problems);
  const selected = cases.filter(
    (item) =>
      (!kind || item.kind === kind) &&
      (ids.length === 0 || ids.includes(item.id)) &&
      (tags.length === 0 || item.tags.some((tag) => tags.includes(tag))),
  );
  if (selected.length === 0) throw new Refusal('The filter matches no case, and an empty run is no pass.');
  return selected;
}
