import { beforeAll, expect, test } from '@jest/globals';
import { BASELINE, byId, judged, many } from '../cli/scenario.js';
import { nights } from './nights.js';

const CASES = many(10, judged);

let baseline;
const suiteAt8 = () => nights({ cases: CASES, baseline });

// Ten accepted runs around 8: one that is played, and nine written into its history.
beforeAll(async () => {
  const suite = await suiteAt8();
  await suite.night({ rest: 8 });
  baseline = JSON.parse(suite.read(BASELINE));
  for (const { history } of baseline.parts.normal.cases)
    history.reference.push(...[8.1, 7.9, 8, 8.1, 7.9, 8.1, 7.9, 8.1, 7.9].map((score) => [score]));
});

test('all cases falling by less than maxDrop is red by the mean, without further trials', async () => {
  const { code, report, sent, summary } = await (await suiteAt8()).night({ rest: 7.7 });
  expect([code, sent, report.totals.regressions]).toEqual([1, 20, 0]);
  expect(report.comparison.mean).toMatchObject({ delta: -0.3, regressed: true });
  expect(summary).toContain('The mean overall fell by 0.3 against the baseline');
  expect(summary).toContain('baseline.maxMeanDrop');
});

test('maxMeanDrop sets how far the mean may fall', async () => {
  const suite = await nights({ cases: CASES, baseline, config: { baseline: { maxMeanDrop: 0.3 } } });
  expect((await suite.night({ rest: 7.7 })).code).toBe(0);
});

test('a drift is not absorbed: steps that are each allowed turn red once they add up', async () => {
  const suite = await suiteAt8();
  const codes = [];
  for (const rest of [7.93, 7.86, 7.79]) codes.push((await suite.night({ rest })).code);
  expect(codes).toEqual([0, 0, 1]);
});

test('a rise becomes the reference once it has lasted five runs, and losing it is then red', async () => {
  const suite = await suiteAt8();
  for (let night = 1; night <= 5; night++) {
    expect(suite.stored('case-1').history.reference).toHaveLength(9 + night);
    expect((await suite.night({ rest: 9 })).code).toBe(0);
  }
  expect(suite.stored('case-1').history).toEqual({ reference: [[9], [9], [9]], recent: [] });
  expect(await suite.night({ rest: 8 })).toMatchObject({ code: 1, report: { comparison: { mean: { delta: -1 } } } });
});

test("accepting a case restarts its history, and no other's", async () => {
  const suite = await suiteAt8();
  const plays = { rest: 8, 'case-1': 7 };
  expect((await suite.night(plays, ['--accept-baseline', 'case-1'])).code).toBe(0);
  expect(suite.stored('case-1').history).toEqual({ reference: [[7]], recent: [] });
  expect(suite.stored('case-2').history.reference).toHaveLength(11);
  const { code, report } = await suite.night(plays);
  expect([code, byId(report)['case-1'].baseline]).toMatchObject([0, { overall: 7, verdict: 'unchanged' }]);
});

test('the report gives intervals, the detectable drop and the cases near their threshold', async () => {
  const cases = [judged('case-1', { thresholds: { overall: 7.9 } }), ...CASES.slice(1)];
  const { code, report, summary } = await (await nights({ cases, baseline })).night({ rest: 8, 'case-2': 7.8 });
  // The history's nine steps have squares that sum to 0.27, so one trial's variance is 0.27 / 18 = 0.015.
  // A change has 1.1 times that, and t for 16 degrees of freedom is 2.12: it reaches 0.272 to each side.
  const { noise, delta, interval } = byId(report)['case-2'].baseline;
  expect([code, delta]).toEqual([0, -0.2]);
  expect(noise).toBeCloseTo(Math.sqrt(0.015), 4);
  expect(interval).toEqual([expect.closeTo(-0.472, 2), expect.closeTo(0.072, 2)]);
  expect(summary).toMatch(/\| case-2 \| 8 \| 7\.8 \| -0\.2 \| -0\.47 to \+0\.07 \| unchanged \|/);
  expect(summary).toMatch(/changed by -0\.02 \(95% interval -0\.08 to \+0\.04\)/);

  // maxDrop, and 0.84 of that change's standard deviation for four chances in five.
  expect(report.comparison.detectable.case).toBeCloseTo(0.5 + 0.84 * Math.sqrt(0.0165), 3);
  expect(summary).toContain('could detect a drop of 0.6 in a typical case, and of 0.17 in the mean');

  expect(report.cases.filter((item) => item.nearThreshold).map(({ id }) => id)).toEqual(['case-1']);
  expect(summary).toContain('case-1 (overall 8, threshold 7.9)');
});
