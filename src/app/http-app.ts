import { rootCause } from '../errors.js';
import { type HttpReply, sendHttp } from '../http.js';
import { asText, isRecord, refuseDeep } from '../json.js';
import { pick } from '../json-path.js';
import type { HttpConfig } from '../suite/schema/app.js';
import { expand } from '../suite/variables.js';
import { type Deadline, withDeadline } from '../time-limit.js';
import type { Conversation, Opening } from './app.js';
import { partsOf } from './http-reply.js';
import { reportCall } from './reported-call.js';

export interface HttpApp {
  settings: HttpConfig;
  errorCodePath: string;
  /** The environment's variables and the trial's. */
  variables: Record<string, unknown>;
  deadline: Deadline;
}

function statusAdvice({ status, headers }: HttpReply): string {
  if (status < 400)
    return `Redirects are not followed. Set \`app.http.url\` to the final address (${headers.location}).`;
  if (status === 401 || status === 403) return 'Check `app.http.headers`.';
  if (status === 429) return 'Lower `concurrency`.';
  return status < 500 ? 'Check `app.http.url` and `app.http.body`.' : "Look at the app's log.";
}

async function post({ settings, deadline }: HttpApp, values: Record<string, unknown>): Promise<HttpReply> {
  const inUrl = Object.entries(values).map(([name, value]) => [
    name,
    /^(CASE_ID|CONVERSATION_ID|MESSAGES?|HISTORY|CONTEXT)$/.test(name)
      ? encodeURIComponent(asText(value ?? ''))
      : value,
  ]);
  const given = Object.entries(expand(settings.headers, values)).filter(([, value]) => value !== undefined);
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), asText(value)])),
  };
  const body = JSON.stringify(expand(settings.body, values));
  const reply = await withDeadline('The app', deadline, async (signal) => {
    try {
      return await sendHttp(expand(settings.url, Object.fromEntries(inUrl)), { method: 'POST', headers, body, signal });
    } catch (error) {
      throw new Error(
        `The app gave no whole reply (${rootCause(error).message}). Check that it is up at \`app.http.url\`.`,
      );
    }
  });
  if (reply.status < 300) return reply;
  throw new Error(
    `The app answered HTTP ${reply.status}. ${statusAdvice(reply)} It said: ${reply.body.trim() || 'nothing'}`,
  );
}

/** A deployed app. */
export function httpConversation(app: HttpApp, { context }: Opening): Conversation {
  const { settings } = app;
  const paths = settings.toolCalls;
  let conversationId: unknown;
  let listsCalls = paths?.omittedIfNone;
  return {
    whyCallsUnknown: () =>
      listsCalls
        ? undefined
        : `No reply has anything at ${paths?.path}. Check \`app.http.toolCalls.path\`, or set \`omittedIfNone\` there if the app sends no empty list.`,
    async answer(turn) {
      const { userMessage, history } = turn;
      const reply = await post(app, {
        ...app.variables,
        MESSAGE: userMessage,
        MESSAGES: [...history, { role: 'user', content: userMessage }],
        HISTORY: history,
        CONTEXT: context,
        CONVERSATION_ID: conversationId,
      });
      const parts = refuseDeep("The app's reply", partsOf(reply, settings.endMarker));
      const find = (path: string) => parts.flatMap((part) => pick(part, path)).filter((value) => value !== null);
      const failure = parts.find((part) => isRecord(part) && part.error);
      if (failure) throw new Error(`The app reported an error. Look at its log. It said: ${asText(failure)}`);

      const pieces = find(settings.reply);
      if (pieces.length === 0)
        throw new Error(
          `The app's reply has nothing at ${settings.reply}. Check \`app.http.reply\`. It was: ${reply.body}`,
        );
      if (settings.conversationId) {
        conversationId = find(settings.conversationId).at(-1) ?? conversationId;
        if (conversationId === undefined)
          throw new Error(
            `The app's reply has nothing at ${settings.conversationId}. Check \`app.http.conversationId\`.`,
          );
      }
      if (paths) {
        listsCalls ||= parts.some((part) => pick(part, paths.path).length > 0);
        for (const made of find(paths.path).flat()) {
          const [name, args, result] = [paths.name, paths.args, paths.result].map((path) => pick(made, path)[0]);
          if (typeof name !== 'string')
            throw new Error(`A tool call has no name at ${paths.name}. Check \`app.http.toolCalls\`.`);
          reportCall(turn, { name, args, result }, app.errorCodePath);
        }
      }
      turn.say(pieces.map(asText).join(''));
    },
  };
}
