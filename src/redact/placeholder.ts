/** What a placeholder hides. `custom` is from `redact.keys` or `redact.patterns`. */
export type Kind = 'secret' | 'credential' | 'session' | 'password' | 'meta' | 'custom';

/** The number comes before the kind, since `password:1` would look like a password. 1.0 wrote no kind. */
export const PLACEHOLDER = /\[redacted:\d+(?::[a-z]+(?:-number)?)?\]/g;
const ONE_PLACEHOLDER = /^\[redacted:(\d+)(?::([a-z]+)(-number)?)?\]$/;

export interface Placeholder {
  /** The same for equal values within a trial. */
  id: number;
  kind?: Kind;
  /** It stands where the data had a number, which a replay has to send as one. */
  isNumber: boolean;
}

export function formatPlaceholder({ id, kind, isNumber }: Required<Placeholder>): string {
  return `[redacted:${id}:${kind}${isNumber ? '-number' : ''}]`;
}

export function parsePlaceholder(text: string): Placeholder | undefined {
  const [, id, kind, number] = ONE_PLACEHOLDER.exec(text) ?? [];
  return id ? { id: Number(id), kind: kind as Kind | undefined, isNumber: Boolean(number) } : undefined;
}

/** One id for each different value that is hidden in a record. */
export function placeholderIdsIn(record: unknown): Set<number> {
  const found = JSON.stringify(record).match(PLACEHOLDER) ?? [];
  return new Set(found.flatMap((text) => parsePlaceholder(text)?.id ?? []));
}
