import { Validator } from '@cfworker/json-schema';
import { withinRegexLimit } from '../time-limit.js';

const validators = new WeakMap<object, Validator>();

/** How a value breaks a JSON Schema, if it does. */
export function schemaFault(schema: Record<string, unknown>, value: unknown): string | undefined {
  // The validator marks the schema it is given, and ours is hashed.
  const validator = validators.get(schema) ?? new Validator(structuredClone(schema), '2020-12');
  validators.set(schema, validator);
  const { valid, errors } = withinRegexLimit('The schema', () => validator.validate(value ?? null));
  if (valid) return undefined;
  const deepest = errors.findLast(({ keyword }) => keyword !== 'false');
  return `${deepest?.instanceLocation.replace('#', '$').replaceAll('/', '.')}: ${deepest?.error}`;
}
