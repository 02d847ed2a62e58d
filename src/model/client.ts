import { OpenAI } from 'openai';
import { rootCause } from '../errors.js';
import { type HttpReply, sendHttp } from '../http.js';

export type Post = (path: string, body: object, signal: AbortSignal) => Promise<HttpReply>;

/** The SDK takes a header that overrides the key, among other things, from variables that no option turns off. */
function withoutOpenAIVariables<T>(create: () => T): T {
  const hidden = Object.entries(process.env).filter(([name]) => name.toUpperCase().startsWith('OPENAI_'));
  for (const [name] of hidden) delete process.env[name];
  try {
    return create();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}

/** Sends each request once through the SDK, and gives back the reply whatever its status. */
export function connect(baseURL: string, apiKey: string | undefined): Post {
  const replies = new WeakMap<Response, HttpReply>();
  const client = withoutOpenAIVariables(
    () =>
      new OpenAI({
        baseURL,
        apiKey: apiKey ?? 'none',
        defaultHeaders: apiKey ? {} : { Authorization: null },
        maxRetries: 0,
        // The caller's signal is the only deadline.
        timeout: 2 ** 31 - 1,
        logLevel: 'off',
        async fetch(url, init) {
          const headers = Object.fromEntries(init?.headers as Headers);
          const request = { method: 'POST', headers, body: init?.body as string, signal: init?.signal as AbortSignal };
          // The reply passes the SDK by, which would drop the body of an error that is not in OpenAI's form.
          const response = new Response();
          replies.set(response, await sendHttp(String(url), request));
          return response;
        },
      }),
  );
  return async (path, body, signal) => {
    try {
      return replies.get(await client.post(path, { body, signal }).asResponse()) as HttpReply;
    } catch (error) {
      throw rootCause(error);
    }
  };
}
