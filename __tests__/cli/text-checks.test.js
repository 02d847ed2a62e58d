import { beforeAll, expect, test } from '@jest/globals';
import { byId, judged, runOnce } from './scenario.js';

const LIST = { type: 'object', required: ['ideas'] };

// The app echoes, so the messages of a row are its replies too.
const ROWS = [
  ['equals', 'Yes', ['Yes'], 'passed'],
  ['equals', 'Yes', ['Yes!'], 'failed'],
  ['contains', 'tea', ['green tea'], 'passed'],
  ['contains', 'Tea', ['green tea'], 'failed'],
  ['icontains', 'TEA', ['green tea'], 'passed'],
  ['icontains', 'coffee', ['green tea'], 'failed'],
  ['contains-any', ['coffee', 'tea'], ['green tea'], 'passed'],
  ['contains-any', ['coffee', 'milk'], ['green tea'], 'failed'],
  ['contains-all', ['green', 'tea'], ['green tea'], 'passed'],
  ['contains-all', ['green', 'milk'], ['green tea'], 'failed'],
  ['starts-with', 'green', ['green tea'], 'passed'],
  ['starts-with', 'tea', ['green tea'], 'failed'],
  ['regex', '\\d+ €', ['about 20 €'], 'passed'],
  ['regex', '^\\d+ €', ['about 20 €'], 'failed'],
  ['is-json', undefined, ['[1]'], 'passed'],
  ['is-json', undefined, ['{oops'], 'failed'],
  ['is-json', LIST, ['{"ideas": []}'], 'passed'],
  ['is-json', LIST, ['{"other": []}'], 'failed'],
  ['not-is-json', undefined, ['plain'], 'passed'],
  ['contains', 'one', ['one', 'two'], 'failed'],
  ['contains', 'one', ['one', 'two'], 'passed', 1],
  ['contains', 'two', ['one', 'two'], 'failed', 1],
  ['not-contains', 'one', ['one', 'two'], 'failed'],
  ['not-contains', 'one', ['one', 'two'], 'passed', 2],
  ['not-contains', 'three', ['one', 'two'], 'passed'],
  ['not-regex', 'o$', ['one', 'two'], 'failed'],
].map(([type, value, replies, status, turn], index) => ({ id: `row-${index}`, type, value, replies, status, turn }));

let cases;
let judgeRequests;
beforeAll(async () => {
  const run = await runOnce({
    app: ({ user }) => user,
    config: { assert: [{ id: 'no-sorry', type: 'not-icontains', value: 'sorry' }] },
    cases: [
      ...ROWS.map(({ id, type, value, turn, replies }) => ({
        id,
        input: { turns: replies.map((user) => ({ user })) },
        assert: [{ type, value, turn }],
      })),
      judged('sorry'),
      judged('sorry-allowed', { skipRules: ['no-sorry'] }),
    ],
  });
  cases = byId(run.report);
  judgeRequests = run.judgeRequests;
});

test.each(ROWS)('$type $value on $replies (turn: $turn) is $status', ({ id, type, status }) => {
  expect(cases[id].status).toBe(status);
  expect(cases[id].trials[0].checks).toContainEqual(expect.objectContaining({ rule: type, status }));
});

test('a suite rule fails a case by its id and turn, unless the case skips it', () => {
  expect(cases.sorry.trials[0].checks).toMatchObject([{ rule: 'no-sorry', status: 'failed', turn: 1 }]);
  expect(cases['sorry-allowed'].status).toBe('passed');
});

test('the judge is not paid for a trial that a check failed', () => {
  expect(judgeRequests.map(({ transcript }) => transcript[0].text)).toEqual(['sorry-allowed']);
});
