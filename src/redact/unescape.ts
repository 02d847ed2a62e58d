const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** One character as JSON, a URL or HTML writes it, also nested in more of the same, or a terminal's colour code. */
const ESCAPE = new RegExp(
  [
    /(?:\\{1,8}u|%(?:25){0,2}(?=[0-7]))((?<=u)[\da-fA-F]{4}|(?<!u)[\da-fA-F]{2})/.source,
    /\\{1,8}([/"'nrt])/.source,
    /&(?:(amp|lt|gt|quot|apos)|#(\d{1,4}|x[\da-fA-F]{1,4}));/.source,
    String.raw`\x1b\[[\d;]{0,20}m`,
  ].join('|'),
  'g',
);

function meaningOf([, hex, letter, entity, number]: RegExpMatchArray): string {
  if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
  if (letter) return LETTERS[letter] ?? letter;
  if (number) return String.fromCharCode(Number(`0${number}`));
  return ENTITIES[entity ?? ''] ?? '';
}

export interface Unescaped {
  text: string;
  /** For each position in `text`, and for its end, the position in the original. */
  origins: Uint32Array;
}

/** Every encoder escapes other characters, so the text is decoded where the secret cannot be encoded to match. */
export function unescaped(original: string): Unescaped | undefined {
  if (original.search(ESCAPE) < 0) return undefined;
  const origins = new Uint32Array(original.length + 1);
  let text = '';
  let done = 0;
  const copyUpTo = (end: number) => {
    for (let at = done; at <= end; at++) origins[text.length + at - done] = at;
    text += original.slice(done, end);
  };
  for (const match of original.matchAll(ESCAPE)) {
    copyUpTo(match.index);
    text += meaningOf(match);
    done = match.index + match[0].length;
  }
  copyUpTo(original.length);
  return { text, origins };
}
