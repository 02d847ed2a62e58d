import { expect, test } from '@jest/globals';
import { runOnce } from '../cli/scenario.js';
import { calling, obedient, outcomes, stdio } from './servers.js';

const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const play = (results, app) =>
  runOnce({
    config: { app: { mcp: stdio(), ...app } },
    cases: Object.entries(results).map(([id, result]) => calling(id, ['answer', result])),
    app: obedient,
  });
const all = (results, outcome) => Object.fromEntries(Object.keys(results).map((id) => [id, outcome]));

test('a result is an error if its `error` holds anything', async () => {
  const failing = {
    text: text({ error: 'Out of stock' }),
    message: text({ error: { code: null, message: 'Out of stock' } }),
    flag: text({ error: true }),
    beside: { ...text({ error: 'Out of stock' }), structuredContent: { items: [] } },
  };
  const sound = {
    none: text({ error: null }),
    no: text({ error: false }),
    empty: text({ error: { message: '' } }),
    zero: text({ error: { code: 0, message: 'ok' } }),
  };
  expect(outcomes((await play({ ...failing, ...sound })).report)).toEqual({
    ...all(failing, expect.stringMatching(/^failed: Turn 1, tool-error/)),
    ...all(sound, 'passed'),
  });
});

test('`error` is data where errorCodePath points elsewhere', async () => {
  const { report } = await play({ margin: text({ error: 0.02 }) }, { errorCodePath: '$.fault' });
  expect(outcomes(report)).toEqual({ margin: 'passed' });
});

test.each([
  [text('Order 7'), { error: 'Order 7' }],
  [text({ order: 7 }), { error: { order: 7 } }],
  [text({ error: { code: 'GONE' } }), { error: { code: 'GONE' } }],
  [{ content: [] }, { error: 'The call failed.' }],
])('the model is told that %j with `isError` is a failure', async (result, seen) => {
  const { appRequests } = await play({ only: { ...result, isError: true } });
  expect(appRequests[1].toolResults[0].value).toEqual(seen);
});
