import { expect, test } from '@jest/globals';
import { apiError } from '../../stand-ins/model/server.js';
import { byId, checked, many, runOnce, scenario } from '../cli/scenario.js';

test('throttled cases stay in the count, and are never tolerated', async () => {
  const throttled = apiError(429, { code: 'rate_limit_exceeded', headers: { 'retry-after': '86400' } });
  const { code, report } = await runOnce({
    cases: many(40, checked),
    config: { concurrency: 1, policy: { toleratedFailures: 40 } },
    app: ({ number }) => (number <= 9 ? 'You said it' : throttled),
  });
  expect([code, report.totals]).toMatchObject([3, { cases: 40, passed: 9, errors: 1, notRun: 30 }]);
});

test("a tolerated case that always fails shows in its history and in pass^k, whatever the suite's rate", async () => {
  const { run } = await scenario({
    cases: many(4, checked),
    config: { repetitions: 2, policy: { toleratedFailures: 1 } },
    app: ({ user }) => (user === 'case-2' ? 'No.' : 'You said it'),
  });
  const [first, second] = [await run(), await run()];
  expect([second.code, second.report.passK]).toEqual([0, [0.75, 0.75]]);
  expect(byId(second.report)['case-2'].baseline.failingSince).toBe(first.report.startedAt);
  expect(second.summary).toContain('case-2');
});

test('dialogs run side by side, each with its turns in order', async () => {
  const waiting = [];
  const { code, report } = await runOnce({
    cases: many(4, (id) => checked(id, { input: { turns: [{ user: 'One' }, { user: 'Two' }] } })),
    // Answers only once all four are at the same turn.
    app: ({ messages }) =>
      new Promise((answer) => {
        waiting.push(() => answer(`You said ${messages.length}`));
        if (waiting.length === 4) for (const release of waiting.splice(0)) release();
      }),
  });
  expect(code).toBe(0);
  for (const { trials } of report.cases)
    expect(trials[0].events.map(({ text }) => text)).toEqual(['One', 'You said 1', 'Two', 'You said 3']);
});

test('5,000 trials are all reported, within a heap of 128 MB', async () => {
  const { code, report } = await runOnce({
    cases: many(100, checked),
    config: { repetitions: 50 },
    record: false,
    env: { NODE_OPTIONS: '--max-old-space-size=128' },
  });
  expect([code, report.cases.flatMap(({ trials }) => trials).length]).toEqual([0, 5000]);
});
