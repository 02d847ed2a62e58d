import { beforeAll, expect, test } from '@jest/globals';
import { byId, runOnce } from '../cli/scenario.js';

const ROWS = [
  ['javascript', 'true', { status: 'passed' }],
  ['javascript', 'Promise.resolve({ pass: true })', { status: 'passed' }],
  ['javascript', 'false', { status: 'failed', reason: expect.stringMatching(/\.mjs returned false/) }],
  [
    'javascript',
    '({ pass: false, reason: replies[0].text, turn: 1 })',
    { status: 'failed', turn: 1, reason: 'You said: Hi' },
  ],
  ['javascript', 'undefined', { status: 'error', reason: expect.stringContaining('must return true, false or') }],
  ['javascript', '({ pass: "no" })', { status: 'error' }],
  ['not-javascript', 'false', { status: 'passed' }],
  ['not-javascript', 'true', { status: 'failed' }],
  ['not-javascript', '0', { status: 'error' }],
  ['not-javascript', 'replies[9].text', { status: 'error', reason: expect.stringContaining('Cannot read') }],
].map(([type, returns, result], index) => ({ id: `row-${index}`, type, returns, result }));

let cases;
beforeAll(async () => {
  const { report } = await runOnce({
    cases: ROWS.map(({ id, type }) => ({ id, input: { userMessage: 'Hi' }, assert: [{ type, value: `${id}.mjs` }] })),
    files: Object.fromEntries(
      ROWS.map(({ id, returns }) => [`${id}.mjs`, `export default ({ replies }) => ${returns};`]),
    ),
  });
  cases = byId(report);
});

test.each(ROWS)('$type that returns $returns is $result.status', ({ id, result }) => {
  expect(cases[id].trials[0]).toMatchObject({ status: result.status, checks: [result] });
});
