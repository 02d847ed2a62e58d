import { expect, test } from '@jest/globals';
import { apiError } from '../../stand-ins/model/server.js';
import { checked, judged, runOnce, serverFault } from '../cli/scenario.js';

const turnsOf = ({ report }) => report.cases[0].trials[0].dialog.turns;

test("each turn has the usage of the app's answered requests, without the simulator's and the judge's", async () => {
  const turns = [{ user: 'Look' }, { simulate: { persona: 'A runner', goal: 'A gift', maxTurns: 1 } }];
  const usage = { inputTokens: 100, cachedTokens: 10, outputTokens: 20 };
  const answers = [{ toolCalls: [{ name: 'look', args: {} }], usage }, serverFault()];
  const run = await runOnce({
    cases: [judged('a', { input: { turns } })],
    config: {
      app: { tools: [{ name: 'look', result: 1 }] },
      prices: { 'app-model': { input: 0, output: 100, validThrough: '2999-12-31' } },
    },
    app: () => answers.shift() ?? { text: 'Here.', usage },
    simulator: () => ({ message: 'More', done: false }),
  });
  expect(turnsOf(run)).toMatchObject([
    { turn: 1, usage: { inputTokens: 200, cachedTokens: 20, outputTokens: 40, usd: expect.closeTo(0.004, 8) } },
    { turn: 2, usage: { ...usage, usd: expect.closeTo(0.002, 8) } },
  ]);
});

test.each([
  ['a retry', 503],
  ['pacing', 429],
])("a turn's time holds the app's own, and leaves out %s", async (_, status) => {
  const [PAUSE_MS, REPLY_MS] = [300, 50];
  const arrivals = [];
  const run = await runOnce({
    cases: [checked('a', { input: { turns: [{ user: 'One' }, { user: 'Two' }, { user: 'Three' }] } })],
    async app({ number }) {
      arrivals.push(performance.now());
      if (number === 2) return apiError(status, { headers: { 'retry-after-ms': String(PAUSE_MS) } });
      if (number === 3) await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      return 'You said it';
    },
  });
  // The second turn lies between these two arrivals, so both bounds hold on a machine of any speed.
  const { durationMs } = turnsOf(run)[1];
  expect(durationMs).toBeLessThan(arrivals[3] - arrivals[0] - PAUSE_MS / 2);
  expect(durationMs).toBeGreaterThan(REPLY_MS / 2);
});
