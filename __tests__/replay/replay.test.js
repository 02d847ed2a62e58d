import { expect, test } from '@jest/globals';
import { allOutput, BASELINE, checked, judged, scenario } from '../cli/scenario.js';

const lookUp = (result, more) => ({
  tools: [
    { name: 'look_up', result, ...more },
    { name: 'send', result: 'sent' },
  ],
});

/** The model looks something up, passes on what `args` picks of it, and answers. */
async function recorded({ result = { city: 'Oslo' }, args = () => ({}), cases = [checked('one')], config } = {}) {
  const suite = await scenario({
    cases,
    config: { app: lookUp(result), ...config },
    app: ({ toolResults: [found, sent] }) => {
      if (sent) return 'You said so.';
      return { toolCalls: [found ? { name: 'send', args: args(found.value) } : { name: 'look_up', args: {} }] };
    },
  });
  expect((await suite.run()).code).toBe(0);
  const stored = suite.read(BASELINE);
  async function replay() {
    const replayed = await suite.cli(['replay'], { env: { OPENAI_EVAL_API_KEY: undefined } });
    expect([replayed.sent, suite.read(BASELINE)]).toEqual([0, stored]);
    const { replay: state, replayFindings } = replayed.report.cases[0];
    return { ...replayed, state, findings: replayFindings.map(({ message }) => message).join('\n') };
  }
  return { ...suite, replay };
}

test('a value that the model copied is bound to the new result, and shows nowhere', async () => {
  const suite = await recorded({
    result: { sessionId: 'ses_first_4711', note: 'Use ses_first_4711 now.' },
    args: ({ sessionId }) => ({ link: `/s/${sessionId}` }),
  });
  const result = { sessionId: 'ses_second_0815', note: 'Use ses_second_0815 now.' };
  const send = { name: 'send', error: 'WRONG', when: [{ args: { link: '/s/ses_second_0815' }, result: 'sent' }] };
  suite.configure({ app: { tools: [{ name: 'look_up', result }, send] } });
  const replayed = await suite.replay();
  expect(replayed).toMatchObject({ code: 0, state: 'unchanged' });
  expect(allOutput(replayed)).not.toContain('ses_second');

  suite.configure({
    app: { tools: [{ name: 'look_up', result: { ...result, note: 'Use ses_second_0815 or Oslo now.' } }, send] },
  });
  const changed = await suite.replay();
  expect(changed.state).toBe('affected');
  expect(allOutput(changed)).not.toContain('ses_second');
});

test('a masked value with no source is unknown', async () => {
  const suite = await recorded({ args: () => ({ token: 'made_up_by_the_model_1' }) });
  expect(await suite.replay()).toMatchObject({
    code: 0,
    state: 'unknown',
    findings: expect.stringMatching(/send needs a masked value/),
  });
});

test('a timestamp is a change, with a hint, until it is declared volatile', async () => {
  const suite = await recorded({ result: { at: '2001-01-01T10:00:00Z', id: 7, count: 7 }, args: ({ id }) => ({ id }) });
  const app = lookUp({ at: '2001-01-02T11:00:00Z', id: 8, count: 7 });
  suite.configure({ app });
  expect(await suite.replay()).toMatchObject({
    state: 'affected',
    findings: expect.stringMatching(/\$\.at was .*replay\.volatile/),
  });
  suite.configure({ app, replay: { volatile: { keys: ['at', 'id'] } } });
  const { state, report } = await suite.replay();
  expect([state, report.cases[0].trials[0].events.find(({ name }) => name === 'send').args]).toEqual([
    'unchanged',
    { id: 8 },
  ]);
  suite.configure({ app: lookUp({ at: 'now', id: 8, count: 8 }), replay: { volatile: { keys: ['at', 'id'] } } });
  expect((await suite.replay()).findings).toMatch(/\$\.count was 7, and is now 8/);
});

test('instructions, settings and a rubric affect a case, and their difference is shown', async () => {
  const suite = await recorded({ cases: [judged('one')] });
  suite.write({ 'prompt.md': 'You are curt.\n', 'tests/rubrics/basic-v1.md': 'Grade kindly.\n' });
  suite.configure({ app: { ...lookUp({ city: 'Oslo' }), params: { reasoning: { effort: 'high' } } } });
  const { state, summary, findings } = await suite.replay();
  expect([state, findings]).toEqual(['affected', expect.stringMatching(/rubric changed/)]);
  expect(summary).toMatch(/^- You are helpful.\n\+ You are curt./m);
  expect(summary).toMatch(/^\+ +"effort": "high"/m);
});

test('an edit comes before broken, and a new rule does not', async () => {
  const suite = await recorded();
  const app = lookUp(undefined, { error: 'DOWN' });
  const assert = [{ id: 'polite', type: 'contains', value: 'please' }];
  suite.configure({ app: lookUp({ city: 'Oslo' }), assert });
  expect(await suite.replay()).toMatchObject({
    code: 0,
    state: 'affected',
    findings: expect.stringMatching(/^polite/),
  });
  suite.configure({ app, assert });
  expect(await suite.replay()).toMatchObject({
    code: 1,
    state: 'broken',
    findings: expect.stringMatching(/look_up failed with DOWN/),
  });
  suite.write({ 'tests/golden/cases.yaml': [checked('one', { description: 'The look-up is down' }), checked('two')] });
  const { code, report } = await suite.replay();
  expect([code, ...report.cases.map(({ replay }) => replay)]).toEqual([0, 'affected', 'new']);
});

test('a reply with a masked value excuses the checks that read it, and no others', async () => {
  const config = { app: lookUp('Oslo'), redact: { patterns: ['said so'] } };
  const suite = await recorded({
    config,
    cases: [
      checked('one', {
        assert: [
          { type: 'contains', value: 'said so' },
          { type: 'tool-result', name: 'look_up', value: 'Oslo' },
        ],
      }),
    ],
  });
  expect(await suite.replay()).toMatchObject({ code: 0, state: 'unknown' });
  suite.configure({ ...config, app: lookUp('Bergen') });
  expect(await suite.replay()).toMatchObject({ code: 1, state: 'broken' });
});

test('it warns when the next paid run would be blocked', async () => {
  const suite = await recorded({ cases: [judged('one')] });
  suite.write({ 'tests/rubrics/basic-v1.md': 'Grade kindly.\n' });
  expect((await suite.replay()).report.warnings[0]).toMatch(/next paid run will be blocked.*basic-v1.*accept-baseline/);
});

test('a module app is unknown', async () => {
  const app = { model: undefined, baseUrl: undefined, instructions: undefined, module: 'app.mjs' };
  const suite = await scenario({
    cases: [checked('one')],
    config: { app },
    files: { 'app.mjs': 'export default () => "You said it.";' },
  });
  expect((await suite.run()).code).toBe(0);
  expect((await suite.cli(['replay'])).report).toMatchObject({
    status: 'checked',
    cases: [{ replay: 'unknown', status: 'not_run' }],
  });
});

test('with no recording it says so, and the result is that of check', async () => {
  const suite = await scenario();
  expect(await suite.cli(['replay'])).toMatchObject({
    code: 0,
    sent: 0,
    stdout: expect.stringMatching(/no recording/),
  });
  suite.write({ 'tests/golden/cases.yaml': [{ id: 'no-input' }] });
  expect((await suite.cli(['replay'])).code).toBe(2);
});

test('calls that came together are replayed together, so `$from` reads what the model had seen', async () => {
  const tools = [
    { name: 'read', result: { version: 1 } },
    { name: 'write', result: { version: 2 } },
  ];
  const write = { name: 'write', args: { version: 1 } };
  const assert = [{ type: 'tool-args', name: 'write', args: { version: { $from: '*', path: '$.version' } } }];
  const suite = await scenario({
    config: { app: { tools } },
    cases: [checked('one', { assert })],
    app: ({ toolResults: { length } }) =>
      length > 1 ? 'Done.' : { toolCalls: length === 0 ? [{ name: 'read', args: {} }] : [write, write] },
  });
  expect((await suite.run()).code).toBe(0);
  const { code, report } = await suite.cli(['replay']);
  expect([code, report.cases[0].replay]).toEqual([0, 'unchanged']);
});
