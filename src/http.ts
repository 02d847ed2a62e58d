import { isUtf8 } from 'node:buffer';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { build } from './build.js';
import { LIMITS, megabytes } from './limits.js';

export interface HttpRequest {
  method: string;
  /** With names in lower case. */
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Node keeps an idle connection for 5 s, just as long as uvicorn and others do, whose closing a request can cross. */
const IDLE_MS = 4000;

/** The options of Node's own agent hold the proxy, if one is asked for. */
const agentOptions = (agent: object) => ({ ...(agent as https.Agent).options, timeout: IDLE_MS });
const PLAIN = { request: http.request, agent: new http.Agent(agentOptions(http.globalAgent)) };
const SECURE = { request: https.request, agent: new https.Agent(agentOptions(https.globalAgent)) };

/**
 * One request, up to the head of its reply. Unlike `fetch` it follows no redirect,
 * has no time limit but the signal, and costs a fraction of the CPU time.
 */
export function openHttp(url: string, { method, headers: given, body, signal }: HttpRequest): Promise<IncomingMessage> {
  const { request, agent } = /^https:/i.test(url) ? SECURE : PLAIN;
  const headers = { 'user-agent': `golden-eval/${build.version}`, ...given, 'accept-encoding': 'identity' };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const sent = request(url, { method, headers, agent }, (response) => {
      const encoding = response.headers['content-encoding'] || 'identity';
      // Read as text it would be noise, in which no negated check finds anything.
      if (/gzip|deflate|br|zstd|compress/i.test(encoding))
        sent.destroy(new Error(`the reply is compressed with ${encoding}, which was not asked for`));
      else resolve(response);
    });
    // Given the signal itself, Node raises an error that nobody can catch if it comes just as the reply ends.
    const abandon = () => {
      reject(signal?.reason);
      sent.destroy();
    };
    signal?.addEventListener('abort', abandon);
    sent.on('close', () => signal?.removeEventListener('abort', abandon));
    sent.on('error', reject).end(body);
  });
}

export function headOf(response: IncomingMessage): Omit<HttpReply, 'body'> {
  const { 'set-cookie': _, ...headers } = response.headers as Record<string, string>;
  return { status: response.statusCode ?? 0, headers };
}

const utf8 = new TextDecoder();

/** The whole reply, up to the size limit. */
export function readReply(response: IncomingMessage): Promise<HttpReply> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    response.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.replyBytes) chunks.push(chunk);
      else response.destroy(new Error(`the reply is larger than the limit of ${megabytes(LIMITS.replyBytes)}`));
    });
    response.on('error', reject);
    response.on('end', () => {
      const [head, bytes] = [headOf(response), Buffer.concat(chunks)];
      // With its letters replaced, a reply would pass a negated check. An error page is only quoted.
      if (head.status < 300 && !isUtf8(bytes)) reject(new Error('the reply is not UTF-8 text'));
      else resolve({ ...head, body: utf8.decode(bytes) });
    });
  });
}

export async function sendHttp(url: string, request: HttpRequest): Promise<HttpReply> {
  return readReply(await openHttp(url, request));
}
