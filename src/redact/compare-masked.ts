import { stringsIn } from '../json.js';
import { PLACEHOLDER, parsePlaceholder } from './placeholder.js';

const PLACEHOLDER_HERE = new RegExp(PLACEHOLDER.source, 'y');
const WORD_HERE = /\S*/y;
/** Values with spaces were masked only where some text had them in quotes after a name. */
const QUOTED_VALUES = [/[:=] ?\\{0,7}["']([^"'\\\n]+)/g, /: ?"([^"\n]+)/g];

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? '';
}

/** Where a value that starts here can end: anywhere in this word, or after one of the phrases. */
function endsOfValue(text: string, at: number, phrases: string[]): number[] {
  const inWord = Array.from({ length: matchAt(WORD_HERE, text, at).length }, (_, index) => at + index + 1);
  return inWord.concat(phrases.filter((phrase) => text.startsWith(phrase, at)).map(({ length }) => at + length));
}

const quotedIn = (texts: string[]) =>
  texts.flatMap((text) => QUOTED_VALUES.flatMap((form) => Array.from(text.matchAll(form), ([, value = '']) => value)));

function isSame(before: string, after: string, phrases: string[]): boolean {
  const open: [number, number][] = [[0, 0]];
  const seen = new Set<string>();
  for (let next = open.pop(); next; next = open.pop()) {
    if (seen.has(next.join())) continue;
    seen.add(next.join());
    let [old, now] = next;
    const isPlain = () => before[old] !== '[' || !matchAt(PLACEHOLDER_HERE, before, old);
    while (old < before.length && before[old] === after[now] && isPlain()) [old, now] = [old + 1, now + 1];
    if (old === before.length && now === after.length) return true;
    const [was, is] = [matchAt(PLACEHOLDER_HERE, before, old), matchAt(PLACEHOLDER_HERE, after, now)];
    if (was && is) open.push([old + was.length, now + is.length]);
    if (was && !parsePlaceholder(was)?.kind) {
      for (const end of endsOfValue(after, now, phrases)) open.push([old + was.length, end]);
    } else if (is && !was) {
      // Of what is masked today, 1.0 showed short identifiers, and words as a password or under the user's keys.
      const mayBeWord = /password|custom/.test(is) || /["']/.test(before.charAt(old - 1));
      const quoted = /password|custom/.test(is) ? quotedIn([before]) : [];
      for (const end of endsOfValue(before, old, quoted))
        if (mayBeWord || /[^a-z]/i.test(before.slice(old, end))) open.push([end, now + is.length]);
    }
  }
  return false;
}

/**
 * Compares a stored text with one from `today`, a redacted record. A placeholder of 1.0 may stand for a value that
 * is now readable, a value that it showed may now be masked, and so the numbers may differ too.
 */
export function sameApartFromMasking(today: unknown): (before: string, after: string) => boolean {
  let phrases: string[] | undefined;
  return (before, after) => {
    if (before === after) return true;
    if (!before.includes('[redacted:') && !after.includes('[redacted:')) return false;
    phrases ??= [...new Set(quotedIn(stringsIn(today)))];
    return isSame(before, after, phrases);
  };
}
