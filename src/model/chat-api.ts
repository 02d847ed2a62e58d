import * as z from 'zod';
import { compiledIfBusy } from '../compiled-schema.js';
import type { Message } from './model.js';
import {
  billedTokens,
  CACHE_BREAKPOINT,
  CUT_OFF,
  cacheDetails,
  commonFields,
  takesBreakpoints,
  tokenCount,
  type Wire,
} from './wire.js';

const usageSchema = z.object({
  usage: z.object({
    prompt_tokens: tokenCount,
    completion_tokens: tokenCount,
    total_tokens: tokenCount.nullish(),
    prompt_tokens_details: cacheDetails,
  }),
});

const toolCall = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });

const replySchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({
        content: z.string().nullish(),
        refusal: z.string().nullish(),
        tool_calls: z.array(toolCall).nullish(),
      }),
    }),
  ),
});

const WHOLE = ['stop', 'tool_calls', 'function_call', 'eos', 'end_turn'];

function toMessages(message: Message, markPrefix: boolean): unknown[] {
  // Sent back whole: some providers refuse a dialog that lacks the fields they added.
  if (message.role === 'model') return message.reply.items;
  if (message.role === 'tool') return [{ role: 'tool', tool_call_id: message.callId, content: message.text }];
  const { role, text, endsSharedPrefix } = message;
  return [{ role, content: markPrefix && endsSharedPrefix ? [{ type: 'text', text, ...CACHE_BREAKPOINT }] : text }];
}

export const chatApi: Wire = {
  body(request, settings) {
    const { messages, tools = [], format } = request;
    const markPrefix = takesBreakpoints(settings);
    return {
      ...commonFields(request, settings),
      [settings.config.capParam]: settings.maxOutputTokens,
      ...(tools.length > 0 && {
        tools: tools.map(({ inputSchema, ...tool }) => ({
          type: 'function',
          function: { ...tool, parameters: inputSchema, strict: false },
        })),
      }),
      ...(format && { response_format: { type: 'json_schema', json_schema: { ...format, strict: true } } }),
      messages: messages.flatMap((message) => toMessages(message, markPrefix)),
    };
  },

  readUsage(body) {
    const usage = compiledIfBusy(usageSchema).safeParse(body).data?.usage;
    if (!usage) return undefined;
    const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } = usage;
    return billedTokens(prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details?.cached_tokens);
  },

  readReply(body) {
    const [choice] = compiledIfBusy(replySchema).safeParse(body).data?.choices ?? [];
    if (!choice) return undefined;
    const { content, refusal, tool_calls } = choice.message;
    const finish = choice.finish_reason ?? 'stop';
    return {
      incomplete: WHOLE.includes(finish) ? undefined : finish === 'length' ? CUT_OFF : finish,
      reply: {
        texts: [content || refusal || ''],
        calls: (tool_calls ?? []).map((call) => ({ id: call.id, ...call.function })),
        refused: Boolean(refusal),
        items: [(body as { choices: [{ message: unknown }] }).choices[0].message],
      },
    };
  },
};
