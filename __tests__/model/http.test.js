import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { checked, judged, many, runOnce, standIn } from '../cli/scenario.js';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';
import { outcomes } from '../tools/servers.js';

const TEXT = 'Die Größe passt';
const REPLIES = {
  latin1: [{ 'content-type': 'text/plain;charset=ISO-8859-1' }, Buffer.from(TEXT, 'latin1')],
  unknown: [{ 'content-type': 'text/plain; charset=utf8mb4' }, TEXT],
  marked: [{ 'content-type': 'text/event-stream; charset=ISO-8859-1' }, `\uFEFFdata: ${TEXT}\n\ndata: .\n\n`],
  compressed: [{ 'content-type': 'text/plain', 'content-encoding': 'gzip' }, gzipSync(TEXT)],
};

test('no encoding of a reply hides its words from a negated check', async () => {
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push(request.headers);
    const [headers, body] = REPLIES[await json(request).then(({ text }) => text)];
    response.writeHead(200, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const project = createProject({
    'golden-eval.yaml': {
      app: { http: { url, headers: { 'Accept-Encoding': 'gzip' }, body: { text: '${MESSAGE}' }, reply: '$' } },
    },
    'tests/golden/cases.yaml': Object.keys(REPLIES).map((id) =>
      checked(id, { assert: [{ type: 'not-contains', value: 'Größe' }] }),
    ),
  });
  const { report } = await runCli(project).finally(() => server.close());
  const found = expect.stringMatching(/^failed/);
  expect(outcomes(report)).toEqual({
    latin1: expect.stringMatching(/^error: .*not UTF-8/),
    unknown: found,
    marked: found,
    compressed: expect.stringMatching(/^error: .*compressed with gzip/),
  });
  expect(asked[0]).toMatchObject({
    'accept-encoding': 'identity',
    'user-agent': expect.stringMatching(/^golden-eval/),
  });
});

test('a connection is not used again just when a server that keeps it for 5 s would close it', async () => {
  const judge = await standIn({ judge: ({ number }) => sleep(number === 1 ? 4700 : 0, { score: 9 }) });
  const sockets = new Set();
  const output = [{ type: 'message', content: [{ type: 'output_text', text: 'Hello' }] }];
  const http = (response) => {
    sockets.add(response.socket);
    response.end(JSON.stringify({ output, usage: { input_tokens: 9, output_tokens: 1 } }));
  };
  const config = { concurrency: 1, judge: { baseUrl: judge.url } };
  const { code } = await runOnce({ cases: many(3, judged), config, app: () => ({ http }) });
  expect([code, sockets.size]).toEqual([0, 2]);
});
