import type * as z from 'zod';
import { compiledIfBusy } from '../compiled-schema.js';
import { parseJson } from '../json.js';
import { MalformedReply, type ModelReply } from './model.js';

/** A server that ignores the schema tends to wrap its JSON in a code fence. */
const FENCED = /^```(?:json)?\n(.*)\n```$/s;

function keyCount(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, item) => sum + keyCount(item) + (Array.isArray(value) ? 0 : 1), 0);
}

/** A parser keeps the last of two equal keys, which could turn "not met, met" into a pass. */
function repeatsKey(text: string, json: unknown): boolean {
  const strings = text.match(/"[^"\\]*(?:\\.[^"\\]*)*"\s*:?/g) ?? [];
  return strings.filter((string) => string.endsWith(':')).length > keyCount(json);
}

/** The JSON in a reply. Otherwise an error that keeps the reply, since a missing field must never count as anything. */
export function readStructured<T>(who: string, reply: ModelReply, schema: z.ZodType<T>): T {
  const text = (reply.texts.findLast((part) => part.trim()) ?? '').trim();
  if (reply.refused) throw new Error(`${who} refused to answer. Try another model. It said: ${text}`);
  const bare = FENCED.exec(text)?.[1] ?? text;
  const json = parseJson(bare);
  const parsed = compiledIfBusy(schema).safeParse(json);
  if (parsed.success && !repeatsKey(bare, json)) return parsed.data;
  const [issue] = parsed.error?.issues ?? [];
  const broken = issue ? `${issue.path.join('.') || 'the top level'}: ${issue.message}` : 'it gives a key twice';
  const fault = json === undefined ? 'it is not JSON' : broken;
  const advice = 'Use a model that keeps to a JSON schema, or try the other `api`.';
  throw new MalformedReply(`${who} gave a malformed reply (${fault}). ${advice} It said: ${text || 'nothing'}`);
}
