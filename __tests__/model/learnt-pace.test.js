// Minutes of pacing on a simulated clock, so the figures are the same on every machine.
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { randomSource } from '../../bench/simulated-suite.js';
import { Pacer } from '../../src/model/pacer.js';
import { rateLimit } from '../../stand-ins/model/rate-limit.js';

const CONCURRENCY = 32;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** The seconds that trials take which each ask an app and then a judge. `serve` gives a 429 or a reply. */
async function play({ requests, latencyMs, serve, random }) {
  const pacers = [0, 1].map(() => new Pacer(120_000, new AbortController().signal));
  async function ask(pacer) {
    const ticket = await pacer.admit(1);
    await sleep(1 + 4 * random.uniform());
    const { http } = await serve({ maxOutputTokens: 1, bytes: 1 });
    await sleep(http ? 2 : latencyMs * Math.exp(0.1 * random.normal()));
    const again = ticket.end(http?.headers ?? {}, Boolean(http));
    expect(again).toBe(Boolean(http));
    if (again) await ask(pacer);
  }
  let trials = requests / pacers.length;
  const started = performance.now();
  const workers = Array.from({ length: CONCURRENCY }, async () => {
    while (trials-- > 0) for (const pacer of pacers) await ask(pacer);
  });
  await Promise.all([...workers, jest.runAllTimersAsync()]);
  return (performance.now() - started) / 1000;
}

test.each([
  [300, 300],
  [720, 700],
])(
  'at %i requests a minute that no header names, and %i ms each, 90%% of the rate is used',
  async (limit, latencyMs) => {
    for (const seed of [1, 2, 3, 4, 5]) {
      const { guard, counts } = rateLimit({ requests: limit, silent: true });
      const seconds = await play({
        requests: 2 * limit,
        latencyMs,
        serve: guard(() => ({})),
        random: randomSource(seed),
      });
      expect((60 + latencyMs / 1000) / seconds).toBeGreaterThan(0.9);
      expect(counts.throttled / (counts.throttled + counts.served)).toBeLessThan(0.05);
    }
  },
);

test('a server that refuses one request in five at any pace is not asked ever more slowly', async () => {
  let count = 0;
  const serve = () => (++count % 5 === 0 ? { http: { headers: { 'retry-after-ms': '10' } } } : {});
  expect(await play({ requests: 2000, latencyMs: 100, serve, random: randomSource(1) })).toBeLessThan(2000 * 0.1);
});

test.each([
  [5, {}],
  [5, { 'retry-after': '1' }],
  [30, {}],
])('a burst of refusals for %i s, with %j, is not taken for a limit', async (seconds, headers) => {
  let [count, burstEnds] = [0, 0];
  function serve() {
    if (++count === 40) burstEnds = performance.now() + seconds * 1000;
    return performance.now() < burstEnds ? { http: { headers } } : {};
  }
  expect(await play({ requests: 400, latencyMs: 100, serve, random: randomSource(1) })).toBeLessThan(3 * seconds);
});
