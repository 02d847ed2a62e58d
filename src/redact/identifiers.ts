import { PLACEHOLDER } from './placeholder.js';

/** Tells what a machine generated from what a person wrote. */

const DATE_OR_DECIMAL = /^\d{1,4}(?:[.,]\d+|(?:[.:/-]\d{1,4}){1,4}(?:T[\d:.+-]{5,18}Z?)?)$/;
/** Such as 12, 61%, $5, 45min, 3rd and 9am-10:30am. */
const AMOUNT = /^(?:[$#+-]?\d{1,3}(?:[.,:]\d{1,3}){0,2}(?:%|[a-z]{1,3}|[AP]M)?(?:[/-](?!$)|$)){1,2}$/;
const JOINED_WORDS = /^\(?[A-Za-z]+(?:[-_'./&][A-Za-z]+)*[.,:!?)]{0,3}$/;
/** Some languages join many words into one noun. */
const NOUN = /^[A-Z][a-z]{1,29}$/;
const NO_VOWELS = /[b-df-hj-np-tv-xz]{6}/i;
const MIXED_CASE = /[a-z][A-Z]|[A-Z]{2}[a-z]/;
const LONGEST_WORD = 15;

export const isDateOrAmount = (value: string) => DATE_OR_DECIMAL.test(value) || AMOUNT.test(value);

/** ASCII without spaces that is no word, date or amount. */
export function isIdentifier(value: string): boolean {
  if (!/^[!-~]+$/.test(value) || !/[A-Za-z\d]/.test(value) || isDateOrAmount(value)) return false;
  if (NO_VOWELS.test(value)) return true;
  if (NOUN.test(value)) return false;
  return value.length > LONGEST_WORD || !JOINED_WORDS.test(value) || (value.length >= 6 && MIXED_CASE.test(value));
}

/** An identifier that is long enough not to turn up by chance. */
export const isLongIdentifier = (value: string) => value.length >= 8 && isIdentifier(value);

/** A path or a variable's name, such as `sk-ii-essence-230ml`. A real key has a long or mixed part. */
export function isMadeOfWords(value: string): boolean {
  return value.split(/[-_]/).every((part) => /^(?:[A-Z]?[a-z]{0,15}|[A-Z]{1,15}|\d{1,4}[a-z]{0,2})$/.test(part));
}

/** The value if it is an identifier or a code in groups, or else the identifiers that stand among its words. */
export function identifiersIn(value: string): string[] {
  if (!value.includes('[redacted')) {
    if (/^[!-~]+$/.test(value)) return isIdentifier(value) ? [value] : [];
    const groups = value.trim().split(' ');
    if (groups.every(isIdentifier)) return [value];
  }
  const runs = value.replace(PLACEHOLDER, ' ').matchAll(/(=|\bBearer )?([\w+/~%-]+(?:[.:][\w+/~%-]+)*)/g);
  return Array.from(runs).flatMap(([, lead, run = '']) => {
    // In a sentence, "Web3" and "JavaScript" are words too.
    const parts = run.replace(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})|[/.]/g, '-');
    const standsOut = run.length >= 8 && (/\d{4}/.test(run) || !isMadeOfWords(parts));
    return (lead || standsOut) && isIdentifier(run) ? [run] : [];
  });
}

/** For `_meta`, all of which is hidden: whether a value stays hidden where the public dialog has it too. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /\s/.test(value) || DATE_OR_DECIMAL.test(value)) return false;
  return /[\d_]|[a-z][A-Z]|[A-Z]{4}|-.*-/.test(value);
}
