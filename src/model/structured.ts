import type * as z from 'zod';
import { parseJson } from '../json.js';
import type { ModelReply } from './model.js';

/** A server that ignores the schema tends to wrap its JSON in a code fence. */
const FENCED = /^```(?:json)?\n(.*)\n```$/s;

/** The JSON in a reply. Otherwise an error that keeps the reply, since a missing field must never count as anything. */
export function readStructured<T>(who: string, reply: ModelReply, schema: z.ZodType<T>): T {
  const text = (reply.texts.findLast((part) => part.trim()) ?? '').trim();
  if (reply.refused) throw new Error(`${who} refused to answer. Try another model. It said: ${text}`);
  const json = parseJson(FENCED.exec(text)?.[1] ?? text);
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const fault =
    json === undefined ? 'it is not JSON' : `${issue?.path.join('.') || 'the top level'}: ${issue?.message}`;
  const advice = 'Use a model that keeps to a JSON schema, or try the other `api`.';
  throw new Error(`${who} gave a malformed reply (${fault}). ${advice} It said: ${text || 'nothing'}`);
}
