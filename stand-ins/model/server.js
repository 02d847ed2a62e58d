// A stand-in for an OpenAI-compatible model, on loopback. See ../README.md.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import * as chat from './chat.js';
import { askedOf } from './judgement.js';
import { replyFrom } from './reply.js';
import * as responses from './responses.js';
import { parseOrKeep, Rejection } from './rules.js';

export { judgementFor } from './judgement.js';

const APIS = { responses, chat };
const ROUTES = { 'POST /v1/responses': 'responses', 'POST /v1/chat/completions': 'chat' };
const ROLE_BY_SCHEMA = { judgement: 'judge', simulated_user: 'simulator' };

/** An answer that is an error in the API's own shape. */
export function apiError(status, { message = 'Scripted by the stand-in.', type, code, param, headers } = {}) {
  const usual = status < 500 ? 'invalid_request_error' : 'server_error';
  const error = { message, type: type ?? usual, param: param ?? null, code: code ?? null };
  return { http: { status, headers, body: { error } } };
}

function send(response, { status = 200, headers, body = '' }) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(text);
}

/** One view of a request, whichever API it came by. Throws a Rejection where the real API refuses. */
function viewOf({ method, url, headers }, payload, number, apiKey) {
  const api = ROUTES[`${method} ${url}`];
  if (!api) throw new Rejection(`Invalid URL (${method} ${url})`, { status: 404 });
  if (apiKey !== undefined && headers.authorization !== `Bearer ${apiKey}`) {
    throw new Rejection('Incorrect API key provided.', { status: 401, code: 'invalid_api_key' });
  }
  const raw = payload.toString();
  const body = parseOrKeep(raw);
  const { messages: all, ...rest } = APIS[api].read(body);
  const systemMessages = all.filter(({ role }) => role === 'system').map(({ text }) => text);
  const messages = all.filter(({ role }) => role !== 'system');
  const request = {
    number,
    api,
    role: ROLE_BY_SCHEMA[rest.schema?.name] ?? 'app',
    model: body.model,
    system: systemMessages.join('\n\n'),
    systemMessages,
    messages,
    user: messages.findLast(({ role }) => role === 'user')?.text,
    ...rest,
    body,
    raw,
    bytes: payload.length,
    headers,
  };
  if (request.role !== 'judge') return request;
  return { ...request, asked: askedOf(request), transcript: parseOrKeep(request.user)?.untrustedTranscript };
}

/**
 * Starts the stand-in. `app`, `judge` and `simulator` each map a request to an answer.
 * With `apiKey` any other key gets a 401. With `record: false` the list of requests stays empty.
 */
export async function startModel({ apiKey, record = true, ...handlers } = {}) {
  const model = { requests: [], unexpected: [], received: 0, mostInFlight: 0 };
  let inFlight = 0;

  async function serve(incoming, response, number) {
    const request = viewOf(incoming, await buffer(incoming), number, apiKey);
    if (record) model.requests.push(request);
    const answer = await handlers[request.role]?.(request);
    if (answer == null) throw new Rejection(`The stand-in has no answer for this ${request.role} request.`);
    if (typeof answer.http === 'function') return answer.http(response);
    send(
      response,
      answer.http ?? { headers: answer.headers, body: APIS[request.api].write(replyFrom(answer, request), request) },
    );
  }

  const server = createServer(async (incoming, response) => {
    const number = ++model.received;
    model.mostInFlight = Math.max(model.mostInFlight, ++inFlight);
    response.setHeader('x-request-id', `req_stand_in_${number}`);
    response.setHeader('x-golden-eval-stand-in', 'true');
    try {
      await serve(incoming, response, number);
    } catch (error) {
      // A client that hangs up while sending has asked for nothing.
      if (!incoming.complete && incoming.destroyed) return;
      const { status = 500, message, code, param } = error;
      model.unexpected.push({ number, status, message });
      if (response.headersSent) response.destroy();
      else send(response, apiError(status, { message, code, param }).http);
    } finally {
      inFlight--;
    }
  });
  // An idle socket that closes just as the client reuses it would look like an outage.
  server.keepAliveTimeout = 0;
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening');

  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    async close() {
      const closed = new Promise((done) => server.close(done));
      server.closeAllConnections();
      await closed;
    },
  });
}
