import * as z from 'zod';
import { compiledIfBusy } from '../compiled-schema.js';
import type { Message } from './model.js';
import {
  billedTokens,
  CACHE_BREAKPOINT,
  cacheDetails,
  commonFields,
  takesBreakpoints,
  tokenCount,
  type Wire,
} from './wire.js';

const UNFINISHED = ['incomplete', 'in_progress', 'length', 'content_filter'];

const usageSchema = z.object({
  usage: z.object({
    input_tokens: tokenCount,
    output_tokens: tokenCount,
    total_tokens: tokenCount.nullish(),
    input_tokens_details: cacheDetails,
  }),
});

const part = z.object({ type: z.string(), text: z.string().nullish(), refusal: z.string().nullish() });

const replySchema = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(
    z.union([
      z.object({ type: z.literal('message'), status: z.string().nullish(), content: z.array(part) }),
      z.object({ type: z.literal('function_call'), call_id: z.string(), name: z.string(), arguments: z.string() }),
      z
        .object({ type: z.string().refine((type) => type !== 'message' && type !== 'function_call') })
        .transform(() => ({ type: 'other' as const })),
    ]),
  ),
});

function toItems(message: Message, markPrefix: boolean): unknown[] {
  if (message.role === 'model') return message.reply.items;
  if (message.role === 'tool') return [{ type: 'function_call_output', call_id: message.callId, output: message.text }];
  const { role, text, endsSharedPrefix } = message;
  const content = markPrefix && endsSharedPrefix ? [{ type: 'input_text', text, ...CACHE_BREAKPOINT }] : text;
  // Not as `instructions`, which newer models place after the input and never cache.
  if (role === 'system') return [{ role: 'developer', content }];
  return [role === 'assistant' ? { type: 'message', role, content } : { role, content }];
}

export const responsesApi: Wire = {
  body(request, settings) {
    const { messages, tools = [], format } = request;
    const markPrefix = takesBreakpoints(settings);
    return {
      ...commonFields(request, settings),
      max_output_tokens: settings.maxOutputTokens,
      ...(tools.length > 0 && {
        // Left to itself the API would rewrite each schema into its strict form, with every argument required.
        tools: tools.map(({ inputSchema, ...tool }) => ({
          type: 'function',
          ...tool,
          parameters: inputSchema,
          strict: false,
        })),
      }),
      ...(format && {
        text: { ...(settings.config.params.text as object), format: { type: 'json_schema', ...format, strict: true } },
      }),
      input: messages.flatMap((message) => toItems(message, markPrefix)),
    };
  },

  readUsage(body) {
    const usage = compiledIfBusy(usageSchema).safeParse(body).data?.usage;
    if (!usage) return undefined;
    const { input_tokens, output_tokens, total_tokens, input_tokens_details } = usage;
    return billedTokens(input_tokens, output_tokens, total_tokens, input_tokens_details?.cached_tokens);
  },

  readReply(body) {
    const { data } = compiledIfBusy(replySchema).safeParse(body);
    if (!data) return undefined;
    const messages = data.output.filter((item) => item.type === 'message');
    // The reply may have no status. Each message has its own, where gateways put words such as `stop`.
    const unfinished = messages.map((message) => message.status).find((text) => UNFINISHED.includes(text ?? ''));
    const status = data.status && data.status !== 'completed' ? data.status : unfinished;
    return {
      incomplete: status ? (data.incomplete_details?.reason ?? status) : undefined,
      reply: {
        texts: messages.map(({ content }) => content.map(({ text, refusal }) => text ?? refusal ?? '').join('')),
        calls: data.output
          .filter((item) => item.type === 'function_call')
          .map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments })),
        refused: messages.some(({ content }) => content.some(({ type }) => type === 'refusal')),
        items: (body as { output: unknown[] }).output,
      },
    };
  },
};
