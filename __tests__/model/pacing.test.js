import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { Allowance, durationMs } from '../../src/model/allowance.js';
import { rateLimit } from '../../stand-ins/model/rate-limit.js';
import { checked, many, runOnce, scenario } from '../cli/scenario.js';

test.each([
  ['6m0s', 360_000],
  ['1h2m3.5s', 3_723_500],
  ['20ms', 20],
  ['1.5', 1500],
])('the reset %s is %i ms', (text, ms) => {
  expect(durationMs(text)).toBe(ms);
});

test('an allowance counts what was sent since its headers, and ignores older ones', () => {
  const tokens = new Allowance('tokens');
  const headers = (left, reset) => ({
    'x-ratelimit-limit-tokens': '1000',
    'x-ratelimit-remaining-tokens': left,
    'x-ratelimit-reset-tokens': reset,
  });
  const [first, second] = [tokens.spend(100, 0), tokens.spend(100, 0)];
  tokens.observe(headers('200', '8s'), second);
  tokens.observe(headers('900', '1s'), first);
  expect([tokens.waitMs(200, 0, true), tokens.waitMs(300, 0, true), tokens.waitMs(300, 0, false)]).toEqual([
    0, 1050, 8050,
  ]);
  tokens.spend(200, 0);
  expect(tokens.waitMs(300, 500, true)).toBe(2550);
});

test.each([
  ['requests', { requests: 100 }],
  ['tokens', { tokens: 100 * 4096 }],
  ['requests that reset all at once', { requests: 100, style: 'window' }],
])('a limit on %s loses no trial, and few requests are throttled', async (_, limit) => {
  const { guard, counts } = rateLimit({ ...limit, windowMs: 1500 });
  const { report } = await runOnce({ cases: many(250, checked), app: guard(() => 'You said it.') });
  expect(report).toMatchObject({ status: 'passed', usage: { requests: 250 } });
  // Unpaced, more than half are. The benchmark holds the real target, on a quiet machine.
  expect(counts.throttled).toBeLessThan(50);
});

test('long dialogs start first, and then the cases that the baseline knows to be slow', async () => {
  const long = checked('long', { input: { turns: [{ user: 'long' }, { user: 'and on' }] } });
  const suite = await scenario({
    config: { concurrency: 1 },
    cases: [...many(3, checked), long],
    app: async ({ user }) => sleep(user === 'case-3' ? 1000 : 0, 'You said it.'),
  });
  const firstOf = async () => (await suite.run()).appRequests[0].user;
  expect([await firstOf(), await firstOf()]).toEqual(['long', 'case-3']);
});
