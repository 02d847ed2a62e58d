import { beforeAll, describe, expect, test } from '@jest/globals';
import { byId, scenario } from '../cli/scenario.js';
import { checkout } from '../support/project.js';

const calls = (...names) => ({ toolCalls: names.map((name) => ({ name })) });
const once = (answer) => (request) => (request.toolResults.length > 0 ? 'Done.' : answer);
const from = ($from, path) => ({ $from, path });

describe('with canned tools', () => {
  const TOOLS = [
    { name: 'list', result: { cards: [{ id: 1 }, { id: 2 }], none: [], text: '{{ x }} ${HOME}', user: 'Mara' } },
    { name: 'rate', result: { ok: true } },
    { name: 'broken', error: 'DOWN' },
    { name: 'chat', result: [{ role: 'user', content: from('list', '$.user') }] },
  ];
  const APPS = {
    parallel: once(calls('list', 'rate')),
    unknown: once(calls('drop_tables')),
    garbled: once({ toolCalls: [{ name: 'rate', args: '{oops' }] }),
    endless: () => calls('list'),
    'just-in-time': ({ toolResults }) => (toolResults.length < 2 ? calls('list') : 'Done.'),
    'only-commentary': ({ toolResults }) => (toolResults.length > 0 ? '' : { ...calls('list'), commentary: 'Wait.' }),
  };
  const listed = { setup: [{ tool: 'list' }] };
  const widget = (component) => ({ ...listed, input: { turns: [{ component: { tool: 'rate', ...component } }] } });
  const CASES = {
    ...Object.fromEntries(Object.keys(APPS).map((id) => [id, { input: { userMessage: id } }])),
    'each-of-list': widget({ forEach: from('list', '$.cards'), args: { id: { $item: '$.id' } } }),
    'each-of-matches': widget({ forEach: from('list', '$.cards[*].id'), args: { id: { $item: '$' } } }),
    'each-of-none': widget({ forEach: from('list', '$.none') }),
    'no-such-member': widget({ forEach: from('list', '$.cards'), args: { id: { $item: '$.name' } } }),
    'no-such-value': widget({ args: { id: from('list', '$.id') } }),
    'widget-error': widget({ tool: 'broken' }),
    joined: { ...listed, input: { userMessage: ['I am ', from('list', '$.user'), ' ', from('*', '$.text')] } },
    'module-setup': {
      setup: [{ tool: 'list' }, { module: 'seed.mjs', args: { name: from('list', '$.user') }, value: { ready: true } }],
      input: { userMessage: from('seed.mjs', '$.greeting') },
    },
    'setup-error': { setup: [{ tool: 'broken' }], input: { userMessage: 'Hi' } },
    'setup-schema': { setup: [{ tool: 'rate', schema: { required: ['id'] } }], input: { userMessage: 'Hi' } },
    'setup-throws': { setup: [{ module: 'seed.mjs' }], input: { userMessage: 'Hi' } },
    'setup-history': {
      setup: [{ tool: 'list' }, { tool: 'chat' }],
      input: { previousMessages: [from('chat', '$')], userMessage: 'Hi' },
    },
  };
  let trials;
  let appRequests;

  beforeAll(async () => {
    const { run } = await scenario({
      config: {
        app: { tools: TOOLS },
        budget: { maxRequestsPerTurn: 3 },
        assert: [{ id: 'polite', type: 'not-contains', value: 'Go away' }],
      },
      cases: Object.entries(CASES).map(([id, fields]) => ({ id, ...fields })),
      files: { 'seed.mjs': 'export default ({ args }) => ({ ready: true, greeting: args.name.toUpperCase() });' },
      app: (request) => APPS[request.user]?.(request) ?? 'Hello.',
    });
    const result = await run();
    trials = Object.fromEntries(result.report.cases.map(({ id, trials: [trial] }) => [id, trial]));
    appRequests = result.appRequests;
  });

  test('parallel calls are made in order, and their results go back to the model', () => {
    expect(trials.parallel.status).toBe('passed');
    expect(appRequests.findLast(({ user }) => user === 'parallel').toolResults).toMatchObject([
      { name: 'list', value: { user: 'Mara' } },
      { name: 'rate', value: { ok: true } },
    ]);
  });

  test.each([
    ['unknown', 'unknown-tool', 'there is no drop_tables'],
    ['garbled', 'tool-args', 'got: {oops'],
    ['endless', 'loop', 'within 3 requests'],
    ['only-commentary', 'reply', 'it was empty'],
    ['each-of-none', 'forEach', 'it is empty'],
    ['no-such-member', '$item', '$.name'],
    ['no-such-value', '$from', '$.id in an earlier result of list'],
    ['widget-error', 'tool-error', 'broken failed with DOWN'],
  ])('%s fails by the built-in rule %s', (id, rule, reason) => {
    expect(trials[id].status).toBe('failed');
    expect(trials[id].checks).toContainEqual({
      rule,
      status: 'failed',
      turn: 1,
      reason: expect.stringContaining(reason),
    });
  });

  test('a turn may use all of its requests, and not one more', () => {
    expect(trials['just-in-time'].status).toBe('passed');
    expect([trials['just-in-time'].requests.length, trials.endless.requests.length]).toEqual([3, 3]);
  });

  test.each(['each-of-list', 'each-of-matches'])('%s: the widget calls once for each member, with no model', (id) => {
    const made = trials[id].events.filter(({ actor }) => actor === 'component');
    expect(made.map(({ args }) => args)).toEqual([{ id: 1 }, { id: 2 }]);
    expect(trials[id]).toMatchObject({ status: 'passed', requests: [] });
  });

  test('a message is joined from texts and results, which are never expanded', () => {
    expect(appRequests.map(({ user }) => user)).toEqual(expect.arrayContaining(['I am Mara {{ x }} ${HOME}', 'MARA']));
  });

  test.each([
    ['setup-error', 'DOWN'],
    ['setup-schema', 'required property "id"'],
    ['setup-throws', 'The module seed.mjs failed'],
    ['setup-history', 'as an earlier message'],
  ])('%s is an error, before any request', (id, reason) => {
    expect(trials[id]).toMatchObject({ status: 'error', requests: [], reasons: [expect.stringContaining(reason)] });
  });
});

test('a server never hears of a forbidden, hidden or unknown call', async () => {
  const sdk = (path) => JSON.stringify(`${checkout}node_modules/@modelcontextprotocol/server/dist/${path}.mjs`);
  const server = `
    import { appendFileSync } from 'node:fs';
    import { McpServer } from ${sdk('index')};
    import { StdioServerTransport } from ${sdk('stdio')};
    const server = new McpServer({ name: 'recorder', version: '1' });
    for (const [name, visibility] of [['look'], ['wipe'], ['flip', ['app']], ['think', ['model']]]) {
      server.registerTool(name, { _meta: { ui: { visibility } } }, () => ({ content: [] }));
    }
    process.stdin.on('data', (chunk) => appendFileSync('heard.log', chunk));
    await server.connect(new StdioServerTransport());`;
  const { run, read } = await scenario({
    config: {
      app: { mcp: { command: 'node', args: ['server.mjs'], reuse: true } },
      assert: [{ id: 'no-wiping', type: 'not-tool-used', name: 'wipe' }],
    },
    cases: [
      ...['wipe', 'flip', 'invented'].map((id) => ({ id, input: { userMessage: id } })),
      { id: 'think', input: { turns: [{ component: { tool: 'think' } }] } },
    ],
    files: { 'server.mjs': server },
    app: ({ user }) => calls('look', user),
  });
  const cases = byId((await run()).report);

  const rules = ['wipe', 'flip', 'invented', 'think'].map((id) => cases[id].trials[0].checks.map(({ rule }) => rule));
  expect(rules).toEqual([['no-wiping'], ['hidden-tool'], ['unknown-tool'], ['hidden-tool']]);
  const heard = read('heard.log').trim().split('\n').map(JSON.parse);
  expect(heard.filter(({ method }) => method === 'tools/call').map(({ params }) => params.name)).toEqual(
    Array(3).fill('look'),
  );
});
