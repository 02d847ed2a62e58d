import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { checkout, createProject } from '../support/project.js';

/** llama.cpp's server with the noise model, on a port of its own choice. */
export async function startLlama() {
  const home = createProject();
  const env = { PATH: process.env.PATH, HOME: home };
  const weights = join(home, 'noise.gguf');
  execFileSync('python', [join(checkout, 'stand-ins/noise-model.py'), weights], { env });
  const options = '--host 127.0.0.1 --port 0 --offline --metrics --seed 1 --threads 1 --parallel 1 --ctx-size 16384';
  const child = spawn('llama-server', ['--model', weights, ...options.split(' ')], { env });
  const closed = once(child, 'close');
  let log = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        log += text;
        const listening = /server is listening on (http:\S+)\s/.exec(log);
        if (listening) resolve(listening[1]);
      });
    }
    closed.then(() => reject(new Error(`llama-server ended:\n${log}`)), reject);
  });
  return {
    url,
    /** The server's own count of the tokens it has generated. */
    async generatedTokens() {
      const metrics = await (await fetch(`${url}/metrics`)).text();
      return Number(/^llamacpp:tokens_predicted_total (\S+)$/m.exec(metrics)[1]);
    },
    close() {
      child.kill('SIGKILL');
      return closed;
    },
  };
}

/** Passes requests on to `target` unchanged, and keeps each `{ path, request, status, reply }` in `exchanges`. */
export async function startRecorder(target) {
  const exchanges = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const headers = { 'content-type': 'application/json' };
    const answer = await fetch(target + request.url, { method: request.method, headers, body });
    const reply = await answer.text();
    exchanges.push({ path: request.url, request: JSON.parse(body), status: answer.status, reply: JSON.parse(reply) });
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    exchanges,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
