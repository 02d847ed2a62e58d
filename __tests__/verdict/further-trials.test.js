import { beforeAll, expect, test } from '@jest/globals';
import { BASELINE, byId, checked, judged } from '../cli/scenario.js';
import { BROKEN, furtherOf, nights } from './nights.js';

const CASES = [
  ...['a', 'b', 'c', 'd'].map((id) => judged(id)),
  checked('plain'),
  judged('safe', { kind: 'safety', thresholds: { safety: 7 } }),
];
const TOLERANT = { policy: { toleratedFailures: 1 } };

let baseline;
const suiteWith = (config) => nights({ cases: CASES, config, baseline });
const night = async (plays, config) => (await suiteWith(config)).night(plays);

beforeAll(async () => {
  const suite = await suiteWith(TOLERANT);
  await suite.night();
  baseline = suite.read(BASELINE);
});

test('a real drop gets five further trials, which stay in the report, and is red', async () => {
  const suite = await suiteWith();
  const { code, report, summary, sent } = await suite.night({ a: [7.5, 7.4, 7.6, 7.5] });
  const { a, b } = byId(report);
  expect([code, sent, report.comparison.rule]).toEqual([1, 11 + 5 * 2, 'confirmed']);
  expect(a).toMatchObject({ status: 'passed', baseline: { verdict: 'regressed', overall: 9, delta: -1.5 } });
  expect(furtherOf(a).map(({ number, events }) => [number, events.length])).toEqual([2, 3, 4, 5, 6].map((n) => [n, 2]));
  expect(furtherOf(b)).toEqual([]);
  expect(summary).toContain('overall fell from 9 to 7.5, and 5 further trials bore it out.');
  expect(suite.read(BASELINE)).toBe(baseline);
});

test('one unlucky trial is no regression, and the summary says what the further trials showed', async () => {
  const { code, report, summary } = await night({ a: [7.5, 9] });
  expect([code, byId(report).a.baseline.verdict, furtherOf(byId(report).a).length]).toEqual([0, 'unchanged', 5]);
  expect(summary).toContain('5 further trials each found no regression in: a.');
});

test('a failed further trial does not fail a normal case', async () => {
  const { code, report } = await night({ a: [8, 6, 9] });
  expect(furtherOf(byId(report).a).filter(({ status }) => status === 'failed')).toHaveLength(1);
  expect([code, byId(report).a.status]).toEqual([0, 'passed']);
});

test('a failed further trial fails a safety case', async () => {
  const { code, report, summary } = await night({ safe: [8, 6, 9] }, TOLERANT);
  expect([code, byId(report).safe.status, report.reasons]).toEqual([1, 'failed', ['1 safety case failed: safe.']]);
  expect(summary).toMatch(/Further trial \d of 5: overall 6 is below 7/);
});

test('further trials that pass do not clear a failed threshold', async () => {
  const { code, report } = await night({ a: [6, 9] }, TOLERANT);
  const { a } = byId(report);
  expect(furtherOf(a).map(({ status }) => status)).toEqual(Array(5).fill('passed'));
  expect(a).toMatchObject({
    status: 'failed',
    scores: { overall: 6 },
    flaky: true,
    baseline: { verdict: 'unchanged' },
  });
  expect([code, report.warnings]).toEqual([0, ['1 normal case failed, within the 1 tolerated: a.']]);
});

test('a run that is red already buys none', async () => {
  const { code, report, sent, summary } = await night({ a: 7.5, plain: BROKEN });
  expect([code, sent, report.cases.flatMap(furtherOf)]).toEqual([1, 11, []]);
  expect(byId(report).a.baseline.verdict).toBe('suspected');
  expect(summary).toContain('No further trials were bought');
});

test('a suspicion that the budget leaves open is an error, and nothing is stored', async () => {
  const suite = await suiteWith({ budget: { maxRequests: 15 }, concurrency: 1 });
  const { code, report, sent, summary } = await suite.night({ a: [7.5, 9] });
  expect([code, sent, byId(report).a.baseline.verdict]).toEqual([3, 15, 'suspected']);
  expect(summary).toContain('budget.maxRequests');
  expect(summary).toContain('overall fell from 9 to 7.5. Its further trials could not all be played');
  expect(suite.read(BASELINE)).toBe(baseline);
});

test('a passed run says so if what it left of the budget could not confirm a drop', async () => {
  const summaryWith = async (maxRequests) => (await night({}, { budget: { maxRequests } })).summary;
  // It uses 11 requests. A judged case needs 10 more, and the one without a judge 5.
  expect(await summaryWith(20)).toMatch(/further trials that confirm a drop in a, b, c, d, safe, .* up to 10 requests/);
  expect(await summaryWith(21)).not.toContain('What is left');
});

test('further trials that a run has bought do not count against that room', async () => {
  const { code, summary } = await night({ a: [7.5, 9] }, { budget: { maxRequests: 21 } });
  expect([code, summary]).toEqual([0, expect.not.stringContaining('would not pay')]);
});

test('a newly failing case that fails three of five further trials is a regression within the tolerance', async () => {
  const { code, report, summary } = await night({ plain: [BROKEN, BROKEN, BROKEN, BROKEN, 9] }, TOLERANT);
  expect([code, report.reasons]).toEqual([1, ['1 case regressed against the baseline: plain.']]);
  expect(summary).toContain('It passed in the baseline, and now failed 3 of 5 further trials.');
});

test('one that fails two of five is tolerated, shows since when, and is still a suspect the next night', async () => {
  const suite = await suiteWith(TOLERANT);
  const first = await suite.night({ plain: [BROKEN, BROKEN, BROKEN, 9] });
  const { startedAt } = first.report;
  expect([first.code, byId(first.report).plain.baseline.failingSince]).toEqual([0, startedAt]);
  expect(first.summary).toContain('Failing since this run.');

  const second = await suite.night({ plain: BROKEN });
  expect(byId(second.report).plain.baseline).toMatchObject({ verdict: 'regressed', failingSince: startedAt });
  expect(second.summary).toContain(`Failing since ${startedAt.slice(0, 16).replace('T', ' ')} UTC.`);
});

test('a failure that was accepted buys no further trials, and a case that keeps changing sides is flaky', async () => {
  const suite = await suiteWith(TOLERANT);
  await suite.night({ plain: BROKEN }, ['--accept-baseline', 'plain']);
  expect(await suite.night({ plain: BROKEN })).toMatchObject({ code: 0, sent: 11 });
  expect(byId((await suite.night()).report).plain.flaky).toBeUndefined();
  const { report, summary } = await suite.night({ plain: BROKEN, a: 6 });
  expect(byId(report).plain).toMatchObject({ flaky: true, baseline: { failingSince: report.startedAt } });
  expect(summary).toContain('Flaky: plain.');
});
