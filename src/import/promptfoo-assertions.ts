import { isRecord } from '../json.js';
import { escapeRegExp } from '../pattern.js';
import { checkSchema } from '../suite/schema/check.js';
import { type DraftCheck, isEmpty, isText } from './draft.js';

const SAME_MEANING = /^(not-)?(equals|i?contains|contains-any|contains-all|starts-with|regex|is-json)$/;
const FOR_THE_JUDGE = new Map([
  ['llm-rubric', ''],
  ['model-graded-closedqa', ''],
  ['factuality', 'The reply agrees with this: '],
]);

/** Fills in `{{ name }}`. Undefined for a text that needs more: a filter, a loop, a file, or a list of values. */
export function filledIn(
  template: unknown,
  vars: Record<string, unknown>,
  used = new Set<string>(),
): string | undefined {
  if (!['string', 'number', 'boolean'].includes(typeof template)) return undefined;
  const needsPromptfoo = (text: string) => /\{[{%#]|^(file|package|exec):/.test(text);
  const pieces = String(template)
    .split(/\{\{\s*(\w+)\s*\}\}/)
    .map((piece, index) => (index % 2 === 0 ? piece : used.add(piece) && vars[piece]));
  const isPlain = (piece: unknown) =>
    ['string', 'number', 'boolean'].includes(typeof piece) && !needsPromptfoo(`${piece}`);
  return pieces.every(isPlain) ? pieces.join('') : undefined;
}

function inEitherCase(text: string): string {
  return escapeRegExp(text).replace(/\p{L}/gu, (letter) => {
    const [lower, upper] = [letter.toLowerCase(), letter.toUpperCase()];
    return lower !== upper && lower.length + upper.length === 2 ? `[${lower}${upper}]` : letter;
  });
}

function checksFor(
  type: string,
  value: unknown,
  fill: (value: unknown) => string | undefined,
): DraftCheck[] | undefined {
  if (type.endsWith('is-json')) return [isEmpty(value) ? { type } : { type, value }];
  if (!/-(any|all)$/.test(type)) return SAME_MEANING.test(type) ? [{ type, value: fill(value) }] : undefined;
  const items = Array.isArray(value)
    ? value.map(fill)
    : fill(value)
        ?.split(',')
        .map((item) => item.trim());
  if (!items?.length || !items.every(isText)) return undefined;
  if (type === 'icontains-all') return items.map((item) => ({ type: 'icontains', value: item }));
  if (type === 'not-icontains-any') return items.map((item) => ({ type: 'not-icontains', value: item }));
  if (type === 'icontains-any') return [{ type: 'regex', value: items.map(inEitherCase).join('|') }];
  return SAME_MEANING.test(type) ? [{ type, value: items }] : undefined;
}

/** The checks or the criterion that mean what the assertion means. Undefined if there are none. */
export function convertAssertion(
  assertion: unknown,
  fill: (value: unknown) => string | undefined,
): { checks: DraftCheck[]; criteria: string[]; metric: unknown } | undefined {
  if (!isRecord(assertion)) return undefined;
  // Any further key, such as `threshold`, `weight` or `transform`, changes what passes.
  const { type, value, metric, ...settings } = assertion;
  if (!isText(type) || !isEmpty(settings)) return undefined;
  const lead = FOR_THE_JUDGE.get(type);
  if (lead !== undefined) {
    const text = fill(value);
    return isText(text) ? { checks: [], criteria: [lead + text], metric } : undefined;
  }
  const checks = checksFor(type, value, fill);
  return checks?.every((check) => checkSchema.safeParse(check).success) ? { checks, criteria: [], metric } : undefined;
}

/** The short form in a table's `__expected` column: `type: value`, or a text that the reply equals. */
export function assertionInCell(cell: string): Record<string, unknown> {
  if (/^(not-)?(is|contains)-(json|html|xml|sql|refusal)$/.test(cell)) return { type: cell };
  if (cell.startsWith('file://')) return { type: 'javascript', value: cell };
  const [, type, threshold, value] = /^([a-z][a-z\d-]*)(?:\(([\d.]+)\))?(?::\s*(.*))?$/s.exec(cell) ?? [];
  if (!type || (value === undefined && !threshold)) return { type: 'equals', value: cell };
  return { type: type === 'grade' ? 'llm-rubric' : type, value, ...(threshold && { threshold: Number(threshold) }) };
}
