/** A check's value and a reply, in one of their normalised forms. */
export type TextPair = [value: string, reply: string];

/** Models write "can’t" and "10 €" with characters that no keyboard has, and editors put them in a check's value. */
const asTyped = (text: string) =>
  text
    .replace(/[\u2018\u2019\u02bc]/g, "'")
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/[\u00ad\u200b\u2060]/g, '');

/** YAML reads typographic quotes as a part of the text, and ends a `|` or `>` block with a line break. */
const unwrapped = (value: string) => value.replace(/\n$/, '').replace(/^[“„‘](.+)[”“’]$/s, '$1');

const withoutEmphasis = (reply: string) => reply.replace(/[*`]+|__/g, '');
const inOneLine = (reply: string) => reply.replace(/\s+/g, (gap) => (/\n.*\n/s.test(gap) ? gap : ' '));
const withJoinedDigits = (reply: string) => reply.replace(/(?<=\d)[ -](?=\d)/g, '');

/** A value without a word, such as `"` or `\w’`, tests the punctuation itself. */
const isAboutWords = (value: string) => /[\p{L}\d]/u.test(value.replace(/\\\w(\{\w+\})?|\{[\d,]+\}/g, ''));

/** The ways to read a value and a reply in which typography and layout make no difference. */
export function normalisedPairs(value: string, reply: string, { isPattern = false } = {}): TextPair[] {
  if (!isAboutWords(value)) return [];
  const [wanted, typed] = [asTyped(unwrapped(value)), asTyped(reply)];
  // A pattern decides for itself how to treat line breaks.
  const plain = isPattern ? withoutEmphasis(typed) : inOneLine(withoutEmphasis(typed));
  const replies = new Set([typed, plain, ...(/^\d{8,}$/.test(wanted) ? [withJoinedDigits(plain)] : [])]);
  return [...replies].filter((text) => wanted !== value || text !== reply).map((text) => [wanted, text]);
}
