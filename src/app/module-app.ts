import * as z from 'zod';
import type { AppAnswer, UserTurn } from '../../types/index.js';
import { asText } from '../json.js';
import type { AppOfType } from '../suite/schema/app.js';
import type { AppAdapter, AppEnvironment, Conversation, Opening } from './app.js';
import { ReportedCalls } from './reported-calls.js';

// Strict, because calls under a misspelt key would be ignored, and `not-tool-used` would pass.
const call = z.strictObject({
  name: z.string(),
  args: z.unknown().optional(),
  result: z.unknown().optional(),
  isError: z.boolean().optional(),
  parallel: z.boolean().optional(),
});

const answerSchema = z.union([
  z.string().transform((reply) => ({ reply, toolCalls: undefined })),
  z.strictObject({ reply: z.string(), toolCalls: z.array(call).optional() }),
]) satisfies z.ZodType<unknown, AppAnswer>;

function moduleConversation(
  app: AppOfType<'module'>,
  tools: string[] | undefined,
  ask: (input: UserTurn) => Promise<unknown>,
  { context }: Opening,
): Conversation {
  const calls = new ReportedCalls({
    names: tools,
    listedIn: `the \`tools\` that ${app.module} exports`,
    errorCodePath: app.errorCodePath,
  });
  return {
    whyCallsUnknown: () => calls.whyUnknown,
    async answer(turn) {
      const { number, userMessage: message, history } = turn;
      const returned = await ask({
        message,
        messages: [...history, { role: 'user', content: message }],
        context,
        turn: number,
      });
      const { data } = answerSchema.safeParse(returned);
      if (!data)
        throw new Error(
          `${app.module} must return a text or { reply, toolCalls: [{ name, args, result, isError }] }, and it returned ${asText(returned)}.`,
        );
      if (data.toolCalls) calls.add(turn, data.toolCalls);
      else
        calls.addUnlisted(turn, `Make ${app.module} return { reply, toolCalls }, with an empty list if it made none.`);
      turn.say(data.reply);
    },
  };
}

/** An app that is a function in the team's own repository. */
export function moduleApp(app: AppOfType<'module'>, { modules }: AppEnvironment): AppAdapter {
  let tools: Promise<string[] | undefined> | undefined;
  const ownTools = () => (tools ??= modules.describe(app.module));
  return {
    needsFolder: true,
    ownTools,
    async open({ info }, opening) {
      const names = await ownTools();
      const { call, end } = modules.session(app.module, info.trialId);
      return { ...moduleConversation(app, names, (input) => call({ ...input, ...info }), opening), close: end };
    },
  };
}
