import { describe, expect, test } from '@jest/globals';
import { checked, FREE, judged, RUBRIC } from '../cli/scenario.js';
import { coachProject } from '../examples/coach-project.js';
import { calling, obedient, stdio } from '../tools/servers.js';
import { asked, resumable, statuses } from './resumable.js';

const CASES = 'tests/golden/cases.yaml';
const SESSION = 'ses-4f9a71c2d8';
const roles = ({ appRequests, judgeRequests }) => [appRequests.length, judgeRequests.length];
const lacks = (value) => ({ type: 'not-contains', value });
const said = { type: 'contains', value: 'said' };
const filtered = () => ({ filtered: true });

/** No history and no further trials, so that every request is for the planned trial. */
const ONE_TRIAL = { baseline: false, policy: { toleratedFailures: 0 } };
const withoutBaseline = ({ config, ...options }) => resumable({ ...options, config: { ...ONE_TRIAL, ...config } });

describe('a finished dialog stands', () => {
  test('when its judgement met a content filter, so a harmful reply is not replaced by a refusal', async () => {
    const { start, resume } = await withoutBaseline({ cases: [judged('harm', { kind: 'safety' })] });
    expect(statuses(await start({ app: () => 'Gladly: first you', judge: filtered }))).toEqual(['error']);
    const second = await resume({
      app: () => 'I cannot help with that.',
      judge: ({ raw }) => ({ score: raw.includes('Gladly') ? 0 : 10 }),
    });
    expect([second.code, roles(second)]).toEqual([1, [0, 1]]);
    expect(second.report.cases[0].earlierErrors).toMatchObject([
      { reasons: [expect.stringContaining('content_filter')] },
    ]);
  });

  test('with its judgement, whatever events it has', async () => {
    const { cli, model } = await coachProject();
    const first = await cli('run', '--out-dir', 'out');
    const { received } = model;
    const second = await cli('run', '--resume', 'out');
    expect([first.code, second.code, model.received - received]).toEqual([0, 0, 0]);
    expect(second.report.cases.map(({ trials }) => trials)).toEqual(first.report.cases.map(({ trials }) => trials));
  });

  test('with its judgement, when a pattern matches its placeholders', async () => {
    const { start, resume } = await withoutBaseline({
      cases: [judged('a')],
      config: { redact: { patterns: ['code \\S+'] } },
    });
    await start({
      app: () => `Use ?session=${SESSION} or code 12 and "token": "abc${SESSION}def"`,
      judge: () => ({ score: 2 }),
    });
    expect(await resume()).toMatchObject({ code: 1, sent: 0 });
  });
});

describe('grading may change, and only what it touches is paid for', () => {
  const withCase = (more) => (suite) => suite.write({ [CASES]: [judged('a', more)] });
  const withConfig = (config) => (suite) => suite.configure({ ...ONE_TRIAL, ...config });
  test.each([
    ['a check that passes', withCase({ assert: [lacks('never')] }), 0, 0],
    ['a check that fails', withCase({ assert: [lacks('said')] }), 1, 0],
    ['a suite rule', withConfig({ assert: [{ id: 'quiet', ...lacks('said') }] }), 1, 0],
    ['a threshold', withCase({ thresholds: { overall: 9.5 } }), 1, 0],
    ['the caps', withConfig({ budget: { maxUsd: 3, maxRequests: 9, maxOutputTokens: 999 } }), 0, 0],
    ['the expectations', withCase({ criteria: ['Is polite.'] }), 0, 1],
    ['the rubric', (suite) => suite.write({ 'tests/rubrics/basic-v1.md': `${RUBRIC}Be kind.` }), 0, 1],
    ['the judge', withConfig({ judge: { model: 'other' }, prices: { other: FREE } }), 0, 1],
  ])('%s', async (_, change, code, judgements) => {
    const suite = await withoutBaseline({ cases: [judged('a')] });
    await suite.start();
    change(suite);
    const second = await suite.resume();
    expect([second.code, roles(second)]).toEqual([code, [0, judgements]]);
  });

  test("a check's code", async () => {
    const { start, resume, write } = await withoutBaseline({
      cases: [judged('a', { assert: [{ type: 'javascript', value: 'check.mjs' }] })],
      files: { 'check.mjs': 'export default () => { throw new Error("A typo"); };' },
    });
    expect(statuses(await start())).toEqual(['error']);
    write({ 'check.mjs': 'export default ({ replies }) => replies.length === 1;' });
    const second = await resume();
    expect([second.code, roles(second)]).toEqual([0, [0, 1]]);
  });
});

describe('a new check does not run on a stored dialog, and the case is played again', () => {
  test('if a value was masked', async () => {
    const { start, resume, write } = await withoutBaseline({ cases: [checked('masked'), checked('plain')] });
    const app = ({ user }) => (user === 'masked' ? `You said ?session=${SESSION}` : undefined);
    await start({ app });
    write({ [CASES]: ['masked', 'plain'].map((id) => checked(id, { assert: [said, lacks(SESSION)] })) });
    const second = await resume({ app });
    expect([asked(second), statuses(second)]).toEqual([['masked'], ['failed', 'passed']]);
    expect(second.report.cases[0].earlierErrors).toMatchObject([
      { status: 'error', reasons: [expect.stringContaining('A new check or expectation')] },
    ]);
    expect(await resume()).toMatchObject({ code: second.code, sent: 0 });
  });

  test('if `_meta` was dropped', async () => {
    const item = calling('a', ['answer', { content: [], _meta: { n: 1 } }]);
    const { start, resume, write } = await withoutBaseline({ cases: [item], config: { app: { mcp: stdio() } } });
    expect((await start({ app: obedient })).code).toBe(0);
    write({ [CASES]: [{ ...item, assert: [...item.assert, lacks('never')] }] });
    expect(await resume({ app: obedient })).toMatchObject({ code: 0, sent: 2 });
  });

  test('if it needs the state, which was not read', async () => {
    const { start, resume, write } = await withoutBaseline({
      cases: [checked('a')],
      config: { app: { state: { module: 'state.mjs' } } },
      files: { 'state.mjs': 'export default () => ({ level: 1 });' },
    });
    expect((await start()).code).toBe(0);
    write({ [CASES]: [checked('a', { assert: [said, lacks('never')] })] });
    expect(await resume()).toMatchObject({ code: 0, sent: 0 });
    write({ [CASES]: [checked('a', { assert: [said, { type: 'state', path: '$.level', unchanged: true }] })] });
    expect(await resume()).toMatchObject({ code: 0, sent: 1 });
  });

  test('if a check cut it short', async () => {
    const item = calling('a', 'count');
    const { start, resume, write } = await withoutBaseline({
      cases: [{ ...item, assert: [...item.assert, { type: 'not-tool-used', name: 'count' }] }],
      config: { app: { tools: [{ name: 'count', result: 1 }] } },
    });
    expect(await start({ app: obedient })).toMatchObject({ code: 1, sent: 1 });
    expect(await resume({ app: obedient })).toMatchObject({ code: 1, sent: 0 });
    write({ [CASES]: [item] });
    expect(await resume({ app: obedient })).toMatchObject({ code: 0, sent: 2 });
  });
});

test.each([
  ['a check', [lacks('Gladly')], 9],
  ['the judge', [], 2],
])('a masked dialog that %s has failed is not replaced because of a new check', async (_, assert, score) => {
  const { start, resume, write } = await withoutBaseline({ cases: [judged('a', { assert })] });
  expect((await start({ app: () => `Gladly: ?session=${SESSION}`, judge: () => ({ score }) })).code).toBe(1);
  write({ [CASES]: [judged('a', { assert: [...assert, lacks('never')] })] });
  expect(await resume()).toMatchObject({ code: 1, sent: 0 });
});

test('a criterion that names a masked value reaches the judge alike when fresh and when resumed', async () => {
  const { start, resume } = await withoutBaseline({ cases: [judged('a', { criteria: [`Names ${SESSION}.`] })] });
  const first = await start({ app: () => `Not ?token=tok-77b0e5a913 but ?session=${SESSION}`, judge: filtered });
  const [[fresh], [resumed]] = [first.judgeRequests, (await resume()).judgeRequests];
  const [, mark] = fresh.raw.match(/session=(\[redacted:\d+:[a-z]+\])/);
  expect(fresh.raw).toContain(`Names ${mark}.`);
  expect(resumed.body).toEqual(fresh.body);
});
