import { LIMITS } from '../../limits.js';
import type { Path } from './entry.js';

/** Keys whose values, or whose lists and maps of values, are text even where they look like numbers. */
const TEXT_KEYS = new Set(
  'id description tags userMessage previousMessages content user expectedBehavior criteria skipRules model name code reply assistant caughtBy persona goal error'.split(
    ' ',
  ),
);
/** Below these keys all is the user's own data, where a number is a number. */
const DATA_KEYS = new Set('args context params schema expect body result inputSchema thresholds'.split(' '));
const TEXT_CHECK = /^(not-)?(equals|i?contains|contains-any|contains-all|starts-with|regex)$/;

type Region = 'structure' | 'text' | 'data';

function regionOf(key: string, parent: Record<string, unknown>, outer: Region): Region {
  if (outer !== 'structure') return outer;
  if (key === 'value') return TEXT_CHECK.test(String(parent.type)) ? 'text' : 'data';
  return DATA_KEYS.has(key) ? 'data' : TEXT_KEYS.has(key) ? 'text' : 'structure';
}

/**
 * Gives `id: 007` and `value: 1.50` back as they were typed, and refuses a value past the limits.
 * It returns a copy, so that what an alias shares can be text in one place and data in another.
 */
export function restoreText(root: unknown, typedAt: (path: Path) => string | undefined): unknown {
  const path: PropertyKey[] = [];
  const seen = new Set<object>();
  let aliased = 0;

  function descend(step: PropertyKey, value: unknown, region: Region): unknown {
    if (path.push(step) > LIMITS.nesting) throw new Error(`is nested deeper than ${LIMITS.nesting} levels.`);
    const copy = visit(value, region);
    path.pop();
    return copy;
  }

  function visit(value: unknown, region: Region): unknown {
    if (typeof value !== 'object' || value === null) {
      const mistaken = region === 'text' && (typeof value === 'number' || typeof value === 'boolean');
      return mistaken ? (typedAt(path) ?? String(value)) : value;
    }
    if (seen.has(value)) aliased += Object.keys(value).length;
    if (aliased > LIMITS.aliasedValues) throw new Error(`its aliases repeat more than ${LIMITS.aliasedValues} values.`);
    seen.add(value);
    if (Array.isArray(value)) return value.map((item, index) => descend(index, item, region));
    const record = value as Record<string, unknown>;
    return Object.fromEntries(
      Object.keys(record).map((key) => [key, descend(key, record[key], regionOf(key, record, region))]),
    );
  }

  return visit(root, 'structure');
}
