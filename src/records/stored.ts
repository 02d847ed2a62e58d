import * as z from 'zod';
import { messageOf, Refusal } from '../errors.js';

export interface StoredFormat<T> {
  noun: string;
  version: number;
  /** It only checks: it has no defaults or transforms. */
  schema: z.ZodType<T, T>;
  /** What to do about a damaged file. */
  remedy: string;
}

/** Opens a file that golden-eval wrote. One that is damaged or from a later version is refused by name. */
export function parseStored<T>(text: string, name: string, format: StoredFormat<T>): T {
  const refuse = (message: string) => new Refusal([{ file: name, message: `this ${format.noun} ${message}` }]);
  let data: { formatVersion?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refuse(`is damaged (${messageOf(error)}). ${format.remedy}`);
  }
  const version = data?.formatVersion;
  if (typeof version === 'number' && version > format.version) {
    throw refuse(`has format ${version}, and this golden-eval reads up to ${format.version}. Upgrade golden-eval.`);
  }
  // Parsing would make a second copy of a large run.
  if (z.validate(z.compile(format.schema), data)) return data;
  const [issue] = format.schema.safeParse(data).error?.issues ?? [];
  throw refuse(`is damaged (${issue?.path.join('.')}: ${issue?.message}). ${format.remedy}`);
}
