import { expect, test } from '@jest/globals';
import { checked, many, runOnce, scenario } from '../cli/scenario.js';

/** Four cases. Each request reserves 1 USD, and costs 0.90. */
const costly = (maxUsd) => ({
  cases: many(4, checked),
  config: {
    concurrency: 1,
    prices: { 'app-model': { input: 0, output: 10_000, validThrough: '2999-12-31' } },
    budget: { maxOutputTokens: 100, maxUsd },
  },
  app: () => ({ text: 'You said it', usage: { outputTokens: 90 } }),
});

test("--max-usd replaces the config's cap, so that a resumed run can finish", async () => {
  const { run } = await scenario(costly(100));
  const first = await run(['--out-dir', 'out', '--max-usd', '2']);
  expect([first.code, first.sent, first.report.reasons.join()]).toEqual([3, 2, expect.stringContaining('--max-usd')]);
  expect(await run(['--resume', 'out', '--max-usd', '2'])).toMatchObject({ code: 3, sent: 0 });
  expect(await run(['--resume', 'out', '--max-usd', '3.70'])).toMatchObject({
    code: 0,
    sent: 2,
    report: { usage: { usd: 3.6 }, suite: { budget: { maxUsd: 3.7 } } },
  });
});

test.each(['ten', '-1', '1e3', 'Infinity', ''])(
  '--max-usd "%s" is refused before anything is spent',
  async (amount) => {
    const { code, sent, stderr } = await runOnce({ args: ['--max-usd', amount] });
    expect([code, sent, stderr]).toEqual([2, 0, expect.stringMatching(/--max-usd.*US dollars/)]);
  },
);

test('shards share --max-usd, and their merge reports the whole', async () => {
  const { run, cli } = await scenario(costly(1));
  const shard = (index, amount, ...args) => run([...args, '--shard', `${index}/2`, '--max-usd', amount]);
  expect(await shard(1, '3', '--out-dir', 'one')).toMatchObject({ code: 3, sent: 1 });
  expect(await shard(1, '4', '--resume', 'one')).toMatchObject({ sent: 1, report: { status: 'partial' } });
  expect(await shard(2, '4', '--out-dir', 'two')).toMatchObject({ sent: 2, report: { status: 'partial' } });
  expect(await cli(['merge', 'one', 'two'])).toMatchObject({ code: 0, report: { suite: { budget: { maxUsd: 4 } } } });
});

test('a run warns before it spends if the budget is unlikely to last, and not otherwise', async () => {
  const warning = /budget of 1.5 USD is probably too small/;
  const { promise: warned, resolve } = Promise.withResolvers();
  const options = costly(1.5);
  // The first request gets no answer until the warning is out.
  const { run } = await scenario({ ...options, app: () => warned.then(options.app) });
  const onStart = ({ stderr }) => stderr.on('data', (text) => warning.test(text) && resolve());
  expect(await run([], { onStart })).toMatchObject({ code: 3, sent: 1 });
  expect((await run(['--max-usd', '10'])).output).not.toContain('too small');
});
