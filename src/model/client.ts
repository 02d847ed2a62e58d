import { APIError, OpenAI } from 'openai';
import { rootCause } from '../errors.js';
import { type HttpReply, sendHttp } from '../http.js';
import type { ModelConfig } from '../suite/schema/config.js';

export type Send = (body: object, signal: AbortSignal) => Promise<HttpReply>;

/** A reply that has been read whole. Putting its body into a web stream again would cost more than sending it did. */
class ReadResponse extends Response {
  override readonly text: () => Promise<string>;
  override readonly json = async () => JSON.parse(await this.text());

  constructor({ status, headers, body }: HttpReply) {
    super(null, { status, headers });
    this.text = async () => body;
  }
}

/** The headers are ours alone: the SDK adds some from OPENAI_* variables, which are meant for production. */
function fetchWith(apiKey: string | undefined): typeof fetch {
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return async (url, init) => {
    const { body, signal } = init as { body: string; signal: AbortSignal };
    return new ReadResponse(await sendHttp(String(url), { method: 'POST', headers, body, signal }));
  };
}

/** Keeps the text of an error page, which the SDK's own error mixes into its message. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, json: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: text ?? JSON.stringify(json) ?? '' }, undefined, headers);
  }
}

/** Sends each request once, and gives back the reply whatever its status. Retries are the caller's, since each costs money. */
export function connect(baseURL: string, api: ModelConfig['api'], apiKey: string | undefined): Send {
  const client = new Client({
    baseURL,
    apiKey: apiKey ?? 'none',
    fetch: fetchWith(apiKey),
    maxRetries: 0,
    // The caller's signal is the only deadline.
    timeout: 2 ** 31 - 1,
    logLevel: 'off',
  });
  const create = (body: object, signal: AbortSignal) =>
    api === 'chat'
      ? client.chat.completions.create(body as OpenAI.ChatCompletionCreateParamsNonStreaming, { signal })
      : client.responses.create(body, { signal });
  return async (body, signal) => {
    try {
      const response = await create(body, signal).asResponse();
      return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
    } catch (error) {
      if (!(error instanceof APIError && error.status)) throw rootCause(error);
      return { status: error.status, headers: Object.fromEntries(error.headers), body: error.error.body };
    }
  };
}
