import { request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import { LIMITS, megabytes } from './limits.js';

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/**
 * One request, with its whole reply up to the size limit. Unlike `fetch` it follows no redirect,
 * has no time limit but the signal, and costs a fraction of the CPU time.
 */
export function sendHttp(url: string, { body, ...options }: HttpRequest): Promise<HttpReply> {
  return new Promise((resolve, reject) => {
    const request = (/^https:/i.test(url) ? requestHttps : requestHttp)(url, options, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size <= LIMITS.replyBytes) chunks.push(chunk);
        else response.destroy(new Error(`the reply is larger than the limit of ${megabytes(LIMITS.replyBytes)}`));
      });
      response.on('error', reject);
      response.on('end', () => {
        const { 'set-cookie': _, ...headers } = response.headers as Record<string, string>;
        resolve({ status: response.statusCode ?? 0, headers, body: Buffer.concat(chunks).toString() });
      });
    });
    request.on('error', reject).end(body);
  });
}
