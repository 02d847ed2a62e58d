import { messageOf } from './errors.js';

const IGNORE_CASE = '(?i)';
/** Without the `u` flag, `\p{L}` is the text "p{L}" and an emoji is two halves. With it, `\-` does not compile. */
const NEEDS_UNICODE = /\\[pPu]\{|\[[^\]]*[\u{10000}-\u{10ffff}]|[\u{10000}-\u{10ffff}][?*+{]/u;

/** A regular expression as a user wrote it in a suite. */
export function compilePattern(source: string, flags = ''): RegExp {
  if (source.startsWith(IGNORE_CASE)) return compilePattern(source.slice(IGNORE_CASE.length), `${flags}i`);
  return new RegExp(source, NEEDS_UNICODE.test(source) ? `${flags}u` : flags);
}

/** These compile, and then never match what their author meant: a negated check would pass, and a secret stay unmasked. */
const SYNTAX_MISTAKES: [RegExp, string][] = [
  [
    /^\/.+\/[gimsuy]{0,6}$/s,
    String.raw`would look for its slashes too. Leave them out, with (?i) in front to ignore case, or write \/ for a real one`,
  ],
  [/(?<!\\)(\\\\)*\\[AZzQh]/, String.raw`has an escape that JavaScript reads as a letter. Use ^, $ or \s`],
  [
    /(?<![\\[])(\\\\)*\$[\p{L}\d]/u,
    String.raw`has a $ before a letter or digit, where it means the end of the text. Write \$`,
  ],
  [/\[:[a-z]{4,6}:\]/, String.raw`has a POSIX class, which JavaScript lacks. Use \d, \s or \p{L}`],
];

/** What is wrong with a user's regular expression, as the end of a sentence about it. */
export function patternProblem(source: string): string | undefined {
  try {
    compilePattern(source);
  } catch (error) {
    return `does not compile: ${messageOf(error)}`;
  }
  return SYNTAX_MISTAKES.find(([syntax]) => syntax.test(source))?.[1];
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
