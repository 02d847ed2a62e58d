/** Every case (`true`), none (`false`), or these. A list may hold `true` beside ids. */
export type Acceptance = boolean | string[];

const ALL = 'true';

export const acceptsAll = (accept: Acceptance) => accept === true || (Array.isArray(accept) && accept.includes(ALL));

export const acceptedIds = (accept: Acceptance) => (Array.isArray(accept) ? accept.filter((id) => id !== ALL) : []);

/** Tells how a run accepts each case. */
export function acceptanceBy(accept: Acceptance): (id: string) => 'all' | 'id' | undefined {
  const [ids, otherwise] = [new Set(acceptedIds(accept)), acceptsAll(accept) ? ('all' as const) : undefined];
  return (id) => (ids.has(id) ? 'id' : otherwise);
}

export const HOW_TO_ACCEPT = 'run with --accept-baseline (in the action: a manual run with accept-baseline)';

/** The value that accepts these cases by their ids, and with `all` every other too. */
export const acceptValue = (ids: readonly string[], all: boolean) => [...(all ? [ALL] : []), ...ids].join(',');
