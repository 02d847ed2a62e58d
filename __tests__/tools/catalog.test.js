import { expect, test } from '@jest/globals';
import { allOutput, runOnce } from '../cli/scenario.js';
import { calling, httpServer, obedient, outcomes, stdio } from './servers.js';

const answering = (structuredContent, more) => ['answer', { content: [], structuredContent, ...more }];
const expectingError = (item) => ({ ...item, assert: [{ type: 'tool-error', name: 'answer' }] });

test("a result that breaks its output schema is an error, and never the tool's own", async () => {
  const outputSchema = {
    $schema: 'http://json-schema.org/draft-04/schema#',
    type: 'object',
    properties: {
      pair: { type: 'array', items: [{ type: 'integer' }, { type: 'string' }] },
      word: { type: 'string', pattern: '^(a+)+$' },
    },
  };
  const { report } = await runOnce({
    config: { app: { mcp: stdio({ reuse: true }, 'server.json') }, concurrency: 1 },
    files: { 'server.json': { tools: [{ name: 'answer', outputSchema }, { name: 'announce' }] } },
    cases: [
      calling('sound', answering({ pair: [1, 'a'] })),
      expectingError(calling('refused', answering({ pair: 'none' }, { isError: true }))),
      expectingError(calling('broken', answering({ pair: ['a', 1] }))),
      expectingError(calling('missing', answering(undefined))),
      calling('announced', 'announce', answering({ pair: 1 })),
      calling('backtracking', answering({ word: `${'a'.repeat(60)}!` })),
    ],
    app: obedient,
  });
  expect(outcomes(report)).toEqual({
    sound: 'passed',
    refused: 'passed',
    broken: expect.stringMatching(/^error: .*outputSchema \(\$\.pair\.0/),
    missing: expect.stringMatching(/^error: .*no structuredContent/),
    announced: expect.stringMatching(/^error: .*outputSchema/),
    backtracking: expect.stringMatching(/^error: .*Remove nested repeats/),
  });
});

const SECRET = 'plain words as a password';
const withBadHeader = {
  modernOnly: true,
  tools: [
    { name: 'count', inputSchema: { type: 'object', properties: { key: { type: 'string', 'x-mcp-header': SECRET } } } },
  ],
};

test('a tool that the client would leave out blocks the run, and its warning is redacted', async () => {
  const { url } = await httpServer(withBadHeader);
  const result = await runOnce({ config: { app: { mcp: { url } } }, env: { DATABASE_PASSWORD: SECRET } });
  expect(allOutput(result)).not.toContain(SECRET);
  expect(result).toMatchObject({ code: 2, sent: 0, output: expect.stringMatching(/must leave out.*'count'/) });
});

test('over stdio, which has no headers, the same tool is offered', async () => {
  const { report } = await runOnce({
    config: { app: { mcp: stdio({}, 'server.json') } },
    files: { 'server.json': withBadHeader },
    cases: [calling('offered', 'count')],
    app: obedient,
  });
  expect(outcomes(report)).toEqual({ offered: 'passed' });
});

test('a catalog whose pages never end blocks the run', async () => {
  const { url } = await httpServer({
    intercept(message, response) {
      if (message?.method !== 'tools/list') return false;
      const answer = { jsonrpc: '2.0', id: message.id, result: { tools: [], nextCursor: String(message.id) } };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    },
  });
  const result = await runOnce({ config: { app: { mcp: { url } } } });
  expect(result).toMatchObject({ code: 2, sent: 0, output: expect.stringContaining('pagination did not terminate') });
});
