import { expect, test } from '@jest/globals';
import { allOutput, runOnce, scenario } from '../cli/scenario.js';
import { calling, httpServer, obedient, outcomes, resultsOf, trialsOf } from './servers.js';

const TOKEN = 'plain words as a password';
const counting = [calling('one', 'count', 'count'), calling('two', 'count', 'count')];

test('each trial has a session of its own, which carries the headers and is ended', async () => {
  const server = await httpServer({ token: TOKEN });
  const { run, cli } = await scenario({
    config: { app: { mcp: { url: server.url, headers: { Authorization: 'Bearer ${STAGING}' } } } },
    cases: counting,
    app: obedient,
  });
  const result = await run([], { env: { STAGING: TOKEN } });
  expect(result.code).toBe(0);
  expect(trialsOf(result.report).map(resultsOf)).toEqual(counting.map(() => [{ count: 1 }, { count: 2 }]));
  // One more session reads the catalog before anything is spent.
  expect(server.sessions.size).toBe(3);
  expect(server.ended.toSorted()).toEqual([...server.sessions.keys()].sort());
  expect(allOutput(result)).not.toContain(TOKEN);

  const refused = await run([], { env: { STAGING: 'another password' } });
  expect(refused).toMatchObject({ code: 2, sent: 0 });
  expect(refused.output).toMatch(/HTTP 401.*app\.mcp\.headers/);

  const before = server.requests.length;
  const checked = await cli(['check']);
  expect(checked).toMatchObject({ code: 0, output: expect.stringContaining('skipped, since STAGING is not set') });
  expect(await run([], { env: { STAGING: '' } })).toMatchObject({
    code: 2,
    sent: 0,
    output: expect.stringContaining('STAGING is not set'),
  });
  expect(server.requests).toHaveLength(before);
});

test('a server without sessions is left while its last stream is still ending', async () => {
  const server = await httpServer({ stateless: true });
  const { cli, run } = await scenario({
    config: { app: { mcp: { url: server.url } } },
    cases: counting,
    app: obedient,
  });
  expect((await cli(['check'])).code).toBe(0);
  expect(outcomes((await run()).report)).toEqual({ one: 'passed', two: 'passed' });
});

test('a server that speaks only 2026-07-28 is reached', async () => {
  const server = await httpServer({ modernOnly: true, instructions: 'Ask first.' });
  const { report, appRequests } = await runOnce({
    config: { app: { mcp: { url: server.url } } },
    cases: [calling('modern', 'count')],
    app: obedient,
  });
  expect(outcomes(report)).toEqual({ modern: 'passed' });
  expect(appRequests[0].system).toContain('Ask first.');
  expect(server.requests.at(-1).headers['mcp-protocol-version']).toBe('2026-07-28');
});

test.each([
  ['events', false],
  ['JSON', true],
])('a server that answers in %s and fails gives errors that name the cause', async (_, json) => {
  const type = { 'content-type': json ? 'application/json' : 'text/event-stream' };
  const faults = {
    crash: (response) =>
      response.writeHead(200, type).write(json ? '{"id":' : 'data: {"id":', () => response.destroy()),
    flood: (response) => response.writeHead(502).end('Bad gateway'),
  };
  const server = await httpServer({
    json,
    intercept: (message, response) => {
      const fault = faults[message?.params?.name];
      fault?.(response);
      return Boolean(fault);
    },
  });
  const { code, report } = await runOnce({
    config: { app: { mcp: { url: server.url } }, budget: { timeoutSeconds: json ? 30 : 3 } },
    cases: [
      calling('cut', 'crash'),
      calling('gateway', 'flood'),
      calling('huge', 'huge'),
      calling('good', 'count'),
      ...(json ? [] : [calling('hang', 'hang')]),
    ],
    app: obedient,
  });
  expect(code).toBe(3);
  expect(outcomes(report)).toEqual({
    cut: expect.stringMatching(/^error: In crash, the MCP server broke off its reply/),
    gateway: expect.stringMatching(/^error: In flood, the MCP server failed with HTTP 502/),
    huge: expect.stringMatching(/^error: In huge, .*larger than the limit of 4 MB/),
    good: 'passed',
    ...(!json && { hang: expect.stringMatching(/^error: In hang, the MCP server timed out after 3 s/) }),
  });
  expect(server.ended).toHaveLength(server.sessions.size);
});

test('a shared connection that fails is replaced for later trials, and both are ended', async () => {
  const server = await httpServer();
  const { report } = await runOnce({
    config: { app: { mcp: { url: server.url, reuse: true } }, concurrency: 1 },
    cases: [calling('a', 'huge'), calling('b', 'count'), calling('c', 'count')],
    app: obedient,
  });
  expect(trialsOf(report).map(resultsOf)).toEqual([[undefined], [{ count: 1 }], [{ count: 2 }]]);
  expect(server.ended).toHaveLength(2);
});

test('a reply whose stream is lost is resumed, within the size limit, and the tool is not called again', async () => {
  const EVENTS = { 'content-type': 'text/event-stream' };
  const server = await httpServer({
    intercept(message, response) {
      if (message?.method === 'tools/call') {
        const eventId = `${message.id}-${message.params.arguments.size}`;
        response.writeHead(200, EVENTS).write(`id: ${eventId}\nretry: 1\ndata:\n\n`, () => response.socket.end());
        return true;
      }
      const [id, size] = response.req.headers['last-event-id']?.split('-').map(Number) ?? [];
      if (!size) return false;
      const result = { content: [{ type: 'text', text: 'x'.repeat(size) }] };
      return response.writeHead(200, EVENTS).end(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`);
    },
  });
  const { report } = await runOnce({
    config: { app: { mcp: { url: server.url } } },
    cases: [calling('small', ['count', { size: 3 }]), calling('huge', ['count', { size: 5e6 }])],
    app: obedient,
  });
  expect(outcomes(report)).toEqual({ small: 'passed', huge: expect.stringMatching(/^error: .*limit of 4 MB/) });
  expect(server.requests.filter(({ message }) => message?.method === 'tools/call')).toHaveLength(2);
});
