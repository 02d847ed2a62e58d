import { OpenAI } from 'openai';
import { rootCause } from '../errors.js';
import { type HttpReply, sendHttp } from '../http.js';

export type Post = (path: string, body: string, signal: AbortSignal) => Promise<HttpReply>;

/** The reply passes the SDK by, which would drop the body of an error that is not in OpenAI's form. */
interface Exchange {
  signal: AbortSignal;
  reply?: HttpReply;
}

const JSON_BODY = { 'content-type': 'application/json' };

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
  const passedBy = new Response();
  const client = withoutOpenAIVariables(
    () =>
      new OpenAI({
        baseURL,
        apiKey: apiKey ?? 'none',
        defaultHeaders: apiKey ? undefined : { Authorization: null },
        maxRetries: 0,
        // The caller's signal is the only deadline.
        timeout: 2 ** 31 - 1,
        logLevel: 'off',
        async fetch(url, init) {
          const { headers, body, exchange } = init as { headers: Headers; body: string; exchange: Exchange };
          exchange.reply = await sendHttp(String(url), {
            method: 'POST',
            headers: Object.fromEntries(headers),
            body,
            signal: exchange.signal,
          });
          return passedBy;
        },
      }),
  );
  return async (path, body, signal) => {
    try {
      const exchange: Exchange = { signal };
      await client.post(path, { body, headers: JSON_BODY, fetchOptions: { exchange } as object }).asResponse();
      return exchange.reply as HttpReply;
    } catch (error) {
      throw rootCause(error);
    }
  };
}
