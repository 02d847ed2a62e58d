import { describe, expect, test } from '@jest/globals';
import { from, resultsOf, rows, said, tool, user } from './transcript.js';

const EVENTS = [
  tool(0, 'login', {}, { session: 's1', version: 1 }, { actor: 'setup' }),
  user(1, 'Cards, please.'),
  tool(1, 'get_context', { session: 's1' }, { version: 2, tags: ['a'] }),
  tool(1, 'list.cards', { filter: { due: true } }, { cards: [{ id: 'a' }, { id: 'b' }] }, { _meta: { key: 'k1' } }),
  said(1, 'Here they are.'),
  tool(2, 'rate', { id: 'a', key: 'k1', version: 2 }, { version: 3 }, { actor: 'component' }),
  tool(2, 'rate', { id: 'b', key: 'k1', version: 3 }, { version: 4 }, { actor: 'component' }),
  user(3, 'Save.'),
  tool(3, 'save_all', { version: 4, ids: ['a', 'b'], tags: ['a'], note: null }, 'Saved.'),
  tool(3, 'get_context', { session: 's1' }, { version: 5 }),
  said(3, 'Saved.'),
];
const NO_TURN = undefined;
const check = (type) => (name, more) => ({ type, name, ...more });
const [used, unused, args, notArgs, result, notResult, error, notError] = ['used', 'args', 'result', 'error'].flatMap(
  (type) => [check(`tool-${type}`), check(`not-tool-${type}`)],
);
const order = (value, more) => ({ type: 'tool-sequence', value, ...more });
const widget = { actor: 'component' };

test.each(
  rows([
    [used('save_all')],
    [used('delete'), NO_TURN, 'at least 1 call(s) of delete, and there were 0. The calls were: get_context({'],
    [used('save_*')],
    [used('save'), NO_TURN, 'there were 0'],
    [used('list.*')],
    [used('get.*'), NO_TURN, 'there were 0'],
    [used(['save_all', 'get_context'], { min: 3, max: 3 })],
    [used('get_context', { min: 3 }), NO_TURN, 'at least 3'],
    [used('get_context', { min: 0, max: 1 }), 3, 'at most 1 call(s) of get_context, and there were 2'],
    [used('get_context', { first: true })],
    [used('list.cards', { first: true }), 1, 'to be called first, and get_context({"session":"s1"}) came before'],
    [used('save_all', { turn: 3 })],
    [used('save_all', { turn: 1 }), 1, 'there were 0'],
    [used('get_context', { turn: [1, 3], min: 2 })],
    [used('get_context', { turn: 'each', max: 1 })],
    [used('list.cards', { turn: 'each' }), 3, 'there were 0'],
    [used('get_context', { turn: 'each', first: true }), 3, 'save_all('],
    [used('list.cards', { turn: { not: 1 } }), NO_TURN, 'there were 0'],
    [used('list.cards', { args: { filter: { due: true } } })],
    [used('list.cards', { args: { filter: { due: 'true' } } }), NO_TURN, 'with {"filter":{"due":"true"}}'],
    [used('rate', { ...widget, turn: 'each', min: 2, max: 2 })],
    [used('rate'), NO_TURN, 'there were 0'],
    [used('save_all', widget), NO_TURN, 'save_all by the widget'],
    [used('login'), NO_TURN, 'there were 0'],

    [unused('rate')],
    [unused('rate', widget), 2, 'no call of rate by the widget, and rate({"id":"a"'],
    [unused('*'), 1, 'no call of any tool, and get_context('],
    [unused('save_*', { turn: { not: 3 } })],
    [unused('save_*', { turn: { not: [1, 2] } }), 3, 'save_all('],
    [unused('save_*', { turn: 'each' }), 3, 'save_all('],
    [unused('save_all', { args: { version: 1 } })],
    [unused('save_all', { args: { version: from('*', '$.version') } }), 3, 'no call of save_all'],
    [
      unused('save_all', { args: { version: from('*', '$.missing') } }),
      3,
      '$.missing in an earlier result of any tool',
    ],

    [order(['get_context', 'save_*'])],
    [order(['get_context', 'get_context'])],
    [order(['save_all', 'list.cards']), 3, 'save_all → list.cards, and it was: get_context → list.cards → save_all'],
    [order(['get_context', 'save_all'], { turn: 3 }), 3, 'it was: save_all → get_context'],
    [order(['rate', 'rate'], widget)],
    [order(['save_all', 'list.cards'], { type: 'not-tool-sequence' })],
    [order(['list.cards', 'save_all'], { type: 'not-tool-sequence' }), 3, 'not the order list.cards → save_all'],

    [args('save_all', { args: { ids: ['a', 'b'], note: null } })],
    [args('save_all', { args: { ids: ['a'] } }), 3, '$.ids is ["a","b"], not ["a"]'],
    [args('save_all', { args: { ids: ['b', 'a'] } }), 3, '$.ids[0] is "a", not "b"'],
    [args('save_all', { args: { other: null } }), 3, '$.other is missing, not null'],
    [args('list.cards', { args: { filter: {} } }), 1, '$.filter is {"due":true}, not {}'],
    [args('*', { args: { session: 's1' } }), 1, 'the arguments of list.cards'],
    [args('delete', { args: { id: 1 } }), NO_TURN, 'a call of delete to check'],
    [args('save_all', { turn: 'each', args: { version: 4 } }), 1, 'a call of save_all to check'],
    [args('save_all', { schema: { properties: { ids: { minItems: 2, items: { enum: ['a', 'b'] } } } } })],
    [args('save_all', { schema: { properties: { ids: { items: { const: 'a' } } } } }), 3, '$.ids.1'],
    [args('get_context', { schema: { properties: { session: { format: 'uuid' } } } }), 1, 'uuid'],
    [notArgs('save_all', { args: { version: 1 } })],
    [notArgs('delete', { args: { version: 1 } })],
    [notArgs('save_all', { args: { version: 4 } }), 3, 'not to match, and got {"version":4'],

    [args('get_context', { args: { session: from('login', '$.session') } })],
    [args('save_all', { args: { version: from('*', '$.version') } })],
    [args('save_all', { args: { version: from('get_*', '$.version') } }), 3, '$.version is 4, not 2'],
    [args('rate', { ...widget, args: { version: from('*', '$.version'), key: { $from: '*', meta: '$.key' } } })],
    [args('rate', { ...widget, args: { key: from('*', '$.key') } }), 2, 'none has it'],
    [args('save_all', { args: { ids: from('list.cards', '$.cards[*].id') } })],
    [args('save_all', { args: { tags: from('*', '$.tags[*]') } })],
    [args('save_all', { args: { ids: ['a', from('*', '$.cards[?@.id != "a"].id')] } })],
    [args('get_context', { args: { session: from('save_all', '$') } }), 1, 'an earlier result of save_all'],
    [notArgs('save_all', { args: { version: { $from: 'login', meta: '$.x' } } }), 3, 'the _meta of an earlier result'],

    [result('save_all', { value: 'Saved.' })],
    [result('get_context', { turn: 1, value: { version: 2 } })],
    [
      result('get_context', { value: { version: 2 } }),
      3,
      'the result of get_context to match, and $.version is 5, not 2',
    ],
    [result('rate', { ...widget, args: { id: 'b' }, value: { version: 4 } })],
    [result('list.cards', { schema: { required: ['cards'] } })],
    [result('save_all', { schema: { required: ['id'] } }), 3, 'Expected "object"'],
    [result('delete', { value: 1 }), NO_TURN, 'a call of delete to check'],
    [notResult('get_context', { value: { version: 9 } })],
    [notResult('get_context', { value: { version: 5 } }), 3, 'not to match, and got {"version":5}'],
  ]),
)('$title', ({ verify }) => verify(EVENTS));

describe('tool errors', () => {
  const FAILING = [
    user(1, 'Go.'),
    tool(1, 'save', {}, { error: { code: 'STALE' } }, { error: { code: 'STALE' } }),
    tool(1, 'load', {}, 'Error: NOT_FOUND (no such file)', { error: {} }),
    said(1, 'Sorry.'),
  ];

  test.each(
    rows([
      [error('save')],
      [error('save', { code: 'STALE' })],
      [error('save', { code: 'GONE', turn: 1 }), 1, 'save to fail with GONE, and it did not'],
      [error('load', { code: 'NOT_FOUND' })],
      [error('load', { code: 'FOUND' }), NO_TURN, 'to fail with FOUND'],
      [notError('save', { code: 'GONE' })],
      [notError('save'), 1, 'no such error, and save failed with STALE'],
    ]),
  )('$title', ({ verify }) => verify(FAILING));

  test.each(['БАЛАНС', 'card.declined'])('the code %s is found as a word of a message', async (code) => {
    const events = [user(1, 'Go.'), tool(1, 'pay', {}, { error: `Failed:\n${code}` }, { error: {} })];
    expect(await resultsOf(error('pay', { code }), events)).toMatchObject([{ status: 'passed' }]);
  });

  test('expecting one error excuses no other', async () => {
    expect(await resultsOf({ id: 'stale', ...error('save') }, FAILING)).toEqual([
      { rule: 'stale', status: 'passed' },
      { rule: 'tool-error', status: 'failed', turn: 1, reason: expect.stringContaining('load failed') },
    ]);
    expect(await resultsOf([error('save'), error('load')], FAILING)).toHaveLength(2);
  });
});

test('as suite rules, `tool-args` and `tool-result` hold without a call, and `tool-used` does not', async () => {
  const rules = [args('delete', { args: { id: 1 } }), result('delete', { value: 1 }), used('delete')];
  const results = await resultsOf(rules, EVENTS, { asRule: true });
  expect(results.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
});

test('a result that the app did not report is an error, negated or not', async () => {
  const events = [user(1, 'Go.'), { ...tool(1, 'save', {}), result: undefined }, said(1, 'Done.')];
  const results = await resultsOf([result('save', { value: 1 }), notResult('save', { value: 1 })], events);
  expect(results.map(({ status }) => status)).toEqual(['error', 'error']);
});

test('a dialog that broke off passes no check, and still fails for what it must not do', async () => {
  const checks = [used('get_context'), used('delete'), unused('delete'), unused('save_all')];
  expect(await resultsOf(checks, EVENTS, { endedEarly: true })).toMatchObject([{ status: 'failed', turn: 3 }]);
});

test.each([[null], [[{ amount: 5 }]], [5]])(
  'the arguments %j are no object, and pass no check on them',
  async (given) => {
    const events = [user(1, 'Go.'), tool(1, 'refund', given, {}), said(1, 'Done.')];
    const checks = [unused, notArgs].map((negated) => negated('refund', { args: { amount: 5 } }));
    expect((await resultsOf(checks, events)).map(({ status }) => status)).toEqual(['error', 'error']);
  },
);

test('a call that a crash left without a result is not blamed on the app', async () => {
  const events = [user(1, 'Go.'), { ...tool(1, 'save', {}), result: undefined }];
  expect(await resultsOf([notError('save'), notResult('save', { value: 1 })], events, { endedEarly: true })).toEqual(
    [],
  );
});

test.each([
  [used('get_context', { max: 1 }), 'at most 1'],
  [used('save_all', { first: true }), 'to be called first'],
  [args('save_all', { args: { version: 1 } }), '$.version is 4, not 1'],
])('a dialog that broke off has failed %j for good', async (check, reason) => {
  expect(await resultsOf([check, args('delete', { args: { id: 1 } })], EVENTS, { endedEarly: true })).toMatchObject([
    { status: 'failed', reason: expect.stringContaining(reason) },
  ]);
});

describe('a check that would pass only through a slip of its author', () => {
  const RESULT = {
    isCorrect: true,
    points: 2,
    card1: 'a',
    optionA: 1,
    content: [{ text: '{"saved":true}' }],
    min: 1,
    unlocked: true,
    lock: true,
    quiz: { cards: [{ answer: 'Haus' }] },
  };
  const GRADED = [user(1, 'Go.'), tool(1, 'grade', { options: { dry_run: false } }, RESULT), said(1, 'Done.')];
  const slip = { args: { options: { dryRun: false } } };

  test.each([
    [notResult('grade', { value: { is_correct: true } }), '"is_correct" is at $.isCorrect'],
    [notResult('grade', { value: { points: '2' } }), '$.points is 2, not "2"'],
    [notResult('grade', { value: { answer: 'Haus' } }), '"answer" is at $.quiz.cards[0].answer'],
    [notResult('grade', { value: { card1: 'a\n' } }), '$.card1 is "a", not "a\\n"'],
    [notResult('grade', { value: { points: '2.0' } }), '$.points is 2, not "2.0"'],
    [notResult('grade', { value: { saved: true } }), 'at $.content[0].text (as JSON).saved'],
    [notArgs('grade', slip), 'at $.options.dry_run'],
    [unused('grade', slip), 'at $.options.dry_run'],
    [used('grade', { ...slip, min: 0, max: 1 }), 'at $.options.dry_run'],
  ])('%j is an error', async (check, cause) => {
    expect(await resultsOf(check, GRADED)).toMatchObject([{ status: 'error', reason: expect.stringContaining(cause) }]);
  });

  test.each([
    unused('del', { args: { force: true } }),
    unused('del', { args: { force: true }, turn: 'each' }),
    used('del', { args: { force: true }, min: 0, max: 1 }),
    notArgs('del', { args: { force: true } }),
    notResult('del', { value: { force: true } }),
  ])('a call in doubt does not hide one that fails %j', async (check) => {
    const calls = (turn, ...values) => values.map((value) => tool(turn, 'del', value, value));
    const events = [
      user(1, 'Go.'),
      ...calls(1, { force: 'true' }, undefined),
      user(2, 'On.'),
      ...calls(2, { force: true }, { force: true }),
    ];
    expect(await resultsOf(check, events)).toMatchObject([{ status: 'failed', turn: 2 }]);
  });

  test('a suite rule whose `args` nearly pick a call is an error', async () => {
    const rule = result('grade', { ...slip, value: { points: 9 } });
    expect(await resultsOf(rule, GRADED, { asRule: true })).toMatchObject([{ status: 'error' }]);
  });

  test.each([
    { is_correct: false },
    { is_correct: true, points: 3 },
    { block: true },
    { card2: 'a' },
    { optionB: 1 },
    { max: 1 },
    { locked: true },
    { error: { code: 'STALE' } },
    { quiz: {} },
    { points: null },
  ])('%j differs in earnest, and passes', async (value) => {
    expect(await resultsOf(notResult('grade', { value }), GRADED)).toMatchObject([{ status: 'passed' }]);
  });

  test('a check that needs a match fails as before', async () => {
    const results = await resultsOf([result('grade', { value: { ponits: 2 } }), used('grade', slip)], GRADED);
    expect(results.map(({ status }) => status)).toEqual(['failed', 'failed']);
  });
});

describe('calls that the model asked for together', () => {
  const together = (call) => ({ ...call, parallel: true });
  const BATCH = [
    tool(0, 'login', {}, { version: 1 }, { actor: 'setup' }),
    user(1, 'Go.'),
    tool(1, 'read', {}, { version: 2, token: 't' }),
    { type: 'state', turn: 1, after: ['read'], value: 1 },
    together(tool(1, 'write', { version: 1, token: 't' }, {})),
    tool(1, 'send', { token: 't' }, {}),
    said(1, 'Done.'),
  ];
  const [token, version] = [
    { args: { token: from('read', '$.token') } },
    { args: { version: from('*', '$.version') } },
  ];

  test.each(
    rows([
      [used('read', { first: true }), 1, 'was called together with it'],
      [used(['read', 'write'], { first: true })],
      [order(['read', 'write']), 1, 'it was: read together with write → send'],
      [order(['read', 'send'])],
      [order(['write', 'send'])],
      [order(['read', 'write'], { type: 'not-tool-sequence' }), 1, 'not the order'],
      [args('write', token), 1, 'none has it'],
      [args('send', token)],
      [args('write', version)],
      [notArgs('write', token), 1, 'not to match'],
      [notArgs('write', version), 1, 'not to match'],
      [unused('write', token), 1, 'no call of write'],
      [unused('write', version), 1, 'no call of write'],
    ]),
  )('$title', ({ verify }) => verify(BATCH));
});

describe('a value that the newest result has withdrawn', () => {
  const WITHDRAWN = [
    user(1, 'Go.'),
    tool(1, 'grade', {}, { capability: 'c1' }),
    tool(1, 'save', { capability: 'c1' }, {}),
    user(2, 'Again.'),
    tool(2, 'grade', {}, {}),
    tool(2, 'save', { capability: 'c1' }, {}),
  ];
  const capability = from('grade', '$.capability');
  const newest = { args: { capability: { ...capability, newest: true } } };

  test.each(
    rows([
      [args('save', { args: { capability } })],
      [args('save', { ...newest, turn: 1 })],
      [args('save', newest), 2, 'in the newest result of grade, and it is not there'],
    ]),
  )('$title', ({ verify }) => verify(WITHDRAWN));
});

describe('a negated check on a result covers all that the model reads', () => {
  const text = 'A 5" disk [sic].\nDebug: {"user": {"role": "admin"}, "note": "a } b"} and key sk-1';
  const SEEN = [user(1, 'Go.'), tool(1, 'find', {}, { id: 'x-7' }, { text }), tool(1, 'plain', {}, text)];

  test.each(
    rows([
      [notResult('find', { value: { user: { role: 'admin' } } }), 1, 'not to match, and got {"user"'],
      [notResult('plain', { schema: { required: ['user'] } }), 1, 'not to match, and got {"user"'],
      [notResult('find', { schema: { pattern: 'sk-\\d' } }), 1, 'key sk-1'],
      [notResult('find', { schema: { pattern: 'x-\\d' } }), 1, 'x-7'],
      [notResult('find', { value: { user: { role: 'guest' } } })],
      [notResult('find', { schema: { not: { type: 'object', required: ['id'] } } })],
      [result('find', { value: { user: { role: 'admin' } } }), 1, '$.user is missing'],
    ]),
  )('$title', ({ verify }) => verify(SEEN));
});
