import { isRecord } from '../json.js';
import { schemaMismatch } from './json-schema.js';

const show = (value: unknown) => (value === undefined ? 'missing' : JSON.stringify(value));

/** The first difference. A map may hold more keys than expected; a list must have the same length. `{}` means empty. */
export function subsetMismatch(expected: unknown, actual: unknown, path = '$'): string | undefined {
  const differs = () => `${path} is ${show(actual)}, not ${show(expected)}`;
  if (typeof expected !== 'object' || expected === null) return expected === actual ? undefined : differs();
  const sameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isRecord(actual) && (Object.keys(expected).length > 0 || Object.keys(actual).length === 0);
  if (!sameShape) return differs();
  for (const [key, part] of Object.entries(expected)) {
    const step = Array.isArray(expected) ? `[${key}]` : `.${key}`;
    const mismatch = subsetMismatch(part, (actual as Record<string, unknown>)[key], path + step);
    if (mismatch) return mismatch;
  }
  return undefined;
}

export interface Expectation {
  value?: unknown;
  schema?: Record<string, unknown>;
}

export function findMismatch({ value, schema }: Expectation, actual: unknown, path = '$'): string | undefined {
  if (value === undefined && schema && actual === undefined) return `${path} is missing`;
  return (
    (value === undefined ? undefined : subsetMismatch(value, actual, path)) ??
    (schema && schemaMismatch(schema, actual, path))
  );
}
