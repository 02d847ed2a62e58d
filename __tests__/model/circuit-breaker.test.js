import { expect, test } from '@jest/globals';
import { checked, many, runOnce, serverFault } from '../cli/scenario.js';

const idsWith = (wanted, { report }) => report.cases.filter(({ status }) => status === wanted).map(({ id }) => id);

test.each([
  ['from the start', 0],
  ['after it has answered', 2],
])('an endpoint that is down %s stops the run after ten sends', async (_, answered) => {
  const { code, sent, report } = await runOnce({
    cases: many(30, checked),
    config: { concurrency: 1 },
    app: ({ number }) => (number <= answered ? 'You said it' : serverFault()),
  });
  expect([code, sent - answered]).toEqual([3, 10]);
  expect(report.totals).toMatchObject({ passed: answered, errors: 4, notRun: 26 - answered });
  expect(report.reasons.join()).toMatch(/HTTP 503.*Resume the run/);
});

test('after five failed sends in a row, requests go one at a time', async () => {
  const CONCURRENCY = 8;
  const open = new Set();
  const openAtArrival = [];
  const { code, sent } = await runOnce({
    cases: many(40, checked),
    config: { concurrency: CONCURRENCY },
    // Each send stays open for a while, so that any two that may overlap do.
    async app({ number }) {
      openAtArrival.push(open.size);
      open.add(number);
      await new Promise((resolve) => setTimeout(resolve, 30));
      open.delete(number);
      return serverFault();
    },
  });
  expect([code, openAtArrival.slice(-5)]).toEqual([3, [0, 0, 0, 0, 0]]);
  // Four failures, all that were under way at the fifth, and five single sends.
  expect(sent).toBeLessThanOrEqual(4 + CONCURRENCY + 5);
});

test('a short outage is survived: only a request that met it three times is an error', async () => {
  const run = await runOnce({
    cases: many(12, checked),
    config: { concurrency: 1 },
    app: ({ number }) => (number >= 3 && number <= 10 ? serverFault() : 'You said it'),
  });
  expect([idsWith('error', run), idsWith('passed', run).length]).toEqual([['case-3', 'case-4'], 10]);
});

test.each([1, 8])(
  'a few cases that always get a 500 do not stop the others, at concurrency %d',
  async (concurrency) => {
    const broken = ['case-1', 'case-2', 'case-3'];
    const run = await runOnce({
      cases: many(30, checked),
      config: { concurrency },
      app: ({ user }) => (broken.includes(user) ? serverFault(500) : 'You said it'),
    });
    expect([run.code, run.sent, idsWith('error', run), idsWith('passed', run).length]).toEqual([3, 36, broken, 27]);
  },
);
