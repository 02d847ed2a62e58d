import { expect, test } from '@jest/globals';
import { checked, judged, many, scenario } from '../cli/scenario.js';

test('a run that spent its budget is finished once the cap is raised, and what it spent still counts', async () => {
  const suite = await scenario({ cases: many(3, judged), config: { concurrency: 1, budget: { maxRequests: 4 } } });
  const { code, dir } = await suite.run();
  expect([code, (await suite.run(['--resume', dir])).sent]).toEqual([3, 0]);
  suite.configure({ budget: { maxRequests: 6 } });
  expect(await suite.run(['--resume', dir])).toMatchObject({ code: 0, sent: 2, report: { usage: { requests: 6 } } });
});

test('check guesses the cost, and warns of a budget that it would not fit', async () => {
  const price = { input: 0, output: 1000, validThrough: '2999-12-31' };
  const suite = await scenario({ cases: many(30, checked), config: { prices: { 'app-model': price } } });
  const { output } = await suite.cli(['check']);
  expect(output).toMatch(/replies of 500 tokens it would cost about 15\.00 USD/);
  expect(output).toMatch(/budget of 10 USD is probably too small/);
});
