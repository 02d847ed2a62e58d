import { describe, expect, test } from '@jest/globals';
import { checked } from '../cli/scenario.js';
import { outcomes, toolEvents, trialsOf } from '../tools/servers.js';
import { deploy, EVENTS, event, JSON_TYPE } from './deployed.js';
import { ENTRIES } from './own-app.js';

const TOOLS = ['search', 'refund'];
const NO_REFUND = { type: 'not-tool-used', name: 'refund' };
const failed = expect.stringMatching(/^failed/);
const error = (text) => expect.stringMatching(new RegExp(`^error: .*${text}`));

/** A case for each reply, which is a JSON document or a list of events. `checks` has a case's own, by its id. */
async function playReplies(replies, http, checks = {}) {
  const app = await deploy(({ messages }, response) => {
    const reply = replies[messages[0].content];
    if (Array.isArray(reply)) response.writeHead(200, EVENTS).end(reply.map(event).join(''));
    else response.writeHead(200, JSON_TYPE).end(JSON.stringify({ reply: 'You said', ...reply }));
  });
  const run = await ENTRIES['command line']({
    config: { app: { http: { url: app.url, tools: TOOLS, toolCalls: { path: '$.calls' }, ...http } } },
    cases: Object.keys(replies).map((id) => checked(id, { assert: [checks[id] ?? NO_REFUND] })),
  });
  return { ...run, sent: app.requests.length, outcomes: run.report && outcomes(run.report) };
}

test('a check on what the app did not report is an error, and one on the name alone holds', async () => {
  const [bare, garbled] = [{ calls: [{ name: 'refund' }] }, { calls: [{ name: 'refund', args: '{"amount":5' }] }];
  const forbidden = { name: 'refund', args: { amount: 5 } };
  const { code, outcomes } = await playReplies(
    { args: bare, picked: bare, garbled, result: bare, name: bare },
    {},
    {
      args: { type: 'not-tool-args', ...forbidden },
      picked: { type: 'not-tool-used', ...forbidden },
      garbled: { type: 'not-tool-used', ...forbidden },
      result: { type: 'not-tool-error', name: 'refund' },
      name: { type: 'tool-used', name: 'refund' },
    },
  );
  const noArgs = error('did not report the arguments of refund');
  expect(outcomes).toEqual({
    args: noArgs,
    picked: noArgs,
    garbled: noArgs,
    result: error('the result of refund'),
    name: 'passed',
  });
  expect(code).toBe(3);
});

describe('nothing at the path of the calls', () => {
  const REPLIES = { silent: {}, elsewhere: { toolCalls: [{ name: 'refund' }] } };

  test('passes no check on tools, and differs from an empty list and from null', async () => {
    const { outcomes } = await playReplies(
      { ...REPLIES, needed: {}, text: {}, none: { calls: [] }, null: { calls: null } },
      {},
      {
        needed: { type: 'tool-used', name: 'search' },
        text: { type: 'contains', value: 'You said' },
      },
    );
    expect(outcomes).toEqual({
      silent: error('Its reply has nothing at \\$\\.calls'),
      elsewhere: error('Its reply has nothing at'),
      needed: expect.stringMatching(/^failed: .*Its reply has nothing at/),
      text: 'passed',
      none: 'passed',
      null: 'passed',
    });
  });

  test('is no call with `omittedIfNone`, unless the reply names a tool elsewhere', async () => {
    const { outcomes } = await playReplies(
      { ...REPLIES, word: [{ reply: 'No ' }, { reply: 'refund' }] },
      {
        toolCalls: { path: '$.calls', omittedIfNone: true },
      },
    );
    expect(outcomes).toEqual({ silent: 'passed', elsewhere: error('A reply names refund'), word: 'passed' });
  });

  test('is not what an empty list gives under `[*]`', async () => {
    const { outcomes } = await playReplies(
      { none: { calls: [] }, one: { calls: [{ name: 'refund' }] } },
      { toolCalls: { path: '$.calls[*]' } },
    );
    expect(outcomes).toEqual({ none: 'passed', one: failed });
  });
});

test('a tool named elsewhere in one turn is not excused by the calls of another, unless it is one of them', async () => {
  const REPLIES = {
    stray: { function_call: { name: 'refund' } },
    listed: { calls: [{ name: 'search' }] },
    echo: { history: [{ name: 'search' }] },
  };
  const app = await deploy(({ messages }, response) =>
    response.writeHead(200, JSON_TYPE).end(JSON.stringify({ reply: 'Done', ...REPLIES[messages.at(-1).content] })),
  );
  const dialog = (id) => ({ id, input: { turns: id.split(' ').map((user) => ({ user })) }, assert: [NO_REFUND] });
  const { report } = await ENTRIES['command line']({
    config: { app: { http: { url: app.url, tools: TOOLS, toolCalls: { path: '$.calls', omittedIfNone: true } } } },
    cases: ['stray listed', 'listed stray', 'listed echo'].map(dialog),
  });
  const named = error('A reply names refund');
  expect(outcomes(report)).toEqual({ 'stray listed': named, 'listed stray': named, 'listed echo': 'passed' });
});

test('a call without a name is an error, and does not hide a forbidden one', async () => {
  const { outcomes } = await playReplies({ alone: { calls: [{}] }, beside: { calls: [{}, { name: 'refund' }] } });
  expect(outcomes).toEqual({ alone: error('has no name at'), beside: failed });
});

describe("a tool's name", () => {
  test.each([
    ['without a list of tools', { tools: undefined }, NO_REFUND, "List the app's tools in `app.http.tools`"],
    ['that is misspelt', {}, { ...NO_REFUND, name: 'Refund' }, 'Did you mean "refund"?'],
  ])('%s is refused in a check that forbids it', async (_, http, check, message) => {
    const { code, sent, output } = await playReplies({ a: {} }, http, { a: check });
    expect([code, sent, output]).toEqual([2, 0, expect.stringContaining(message)]);
  });

  test('needs no list where a slip would fail', async () => {
    const { outcomes } = await playReplies(
      { used: { calls: [{ name: 'search' }] }, any: { calls: [] } },
      { tools: undefined },
      {
        used: { type: 'tool-used', name: 'search' },
        any: { type: 'not-tool-used', name: '*' },
      },
    );
    expect(outcomes).toEqual({ used: 'passed', any: 'passed' });
  });

  test('that the app reports and the list lacks passes no check', async () => {
    const { outcomes } = await playReplies({ a: { calls: [{ name: 'functions.refund' }] } });
    expect(outcomes.a).toEqual(error('"functions.refund", which is not in `app.http.tools`'));
  });
});

test('a forbidden call fails its trial, whatever is wrong with the rest of the reply', async () => {
  const calls = [{ name: 'refund' }];
  const { outcomes } = await playReplies(
    {
      wordless: { reply: null, calls },
      broken: [{ calls }, { error: 'upstream' }],
      unended: [{ reply: 'You' }, { calls }],
      twice: { reply: null, calls: [...calls, ...calls] },
    },
    { endMarker: '[DONE]' },
    { twice: { type: 'tool-used', name: 'refund', max: 1 } },
  );
  expect(outcomes).toEqual({ wordless: failed, broken: failed, unended: failed, twice: failed });
});

test('the pieces of a streamed call are joined, and whole calls stay apart', async () => {
  const stream = (...pieces) => [...pieces.map((piece) => ({ calls: [piece] })), { reply: 'You said' }];
  const [search, refund] = [
    { name: 'search', args: { q: 'x' } },
    { name: 'refund', args: { amount: 500 } },
  ];
  const streams = {
    interleaved: [
      stream(
        { index: 0, id: 'a', name: 'refund', args: '' },
        { index: 1, id: 'b', name: 'search', args: '{"q"' },
        { index: 0, args: '{"amount"' },
        { index: 1, id: null, name: '', args: ':"x"}' },
        { index: 0, args: ':500}' },
      ),
      [refund, search],
    ],
    renamed: [
      stream({ index: 0, name: 'refund', args: '{"amount"' }, { index: 0, name: 'refund', args: ':500}' }),
      [refund],
    ],
    'opened-empty': [stream({ id: 'a', name: 'refund', args: {} }, { args: '{"amount"' }, { args: ':500}' }), [refund]],
    unnumbered: [stream({ name: 'refund', args: '{"amount"' }, { args: ':500}' }), [refund]],
    answered: [
      stream({ id: 'a', ...refund }, { id: 'a', ...refund, result: 'ok' }),
      [{ ...refund, result: { value: 'ok' } }],
    ],
    'same-index': [
      stream({ index: 0, ...refund }, { index: 0, ...refund }, { index: 0, ...search }),
      [refund, refund, search],
    ],
    'same-id': [stream({ id: 'a', ...refund }, { id: 'a', ...refund }), [refund, refund]],
    bare: [stream({ name: 'search' }, { name: 'search' }), [{ name: 'search' }, { name: 'search' }]],
  };
  const { report } = await playReplies(Object.fromEntries(Object.entries(streams).map(([id, [reply]]) => [id, reply])));
  const calls = trialsOf(report).map((trial) =>
    toolEvents(trial).map(({ name, args, result }) => ({ name, args, result })),
  );
  expect(calls).toEqual(Object.values(streams).map(([, expected]) => expected));
});
