import { beforeAll, describe, expect, test } from '@jest/globals';
import { byId, caseIdOf, checked, judged, many, runOnce } from '../cli/scenario.js';

describe('thresholds', () => {
  const ROWS = [
    ['an overall of exactly 7 passes by default', {}, [6, 8], 7, 'passed'],
    ['an overall just below 7 is not rounded up', {}, [6.992, 7], 6.996, 'failed'],
    ['float error does not fail an exact mean', { thresholds: { overall: 7.2 } }, [7.1, 7.3], 7.2, 'passed'],
    ['a case can lower its threshold', { thresholds: { overall: 5 } }, [5, 5], 5, 'passed'],
    ['a score has its own threshold', { thresholds: { correctness: 8 } }, [7, 10], 8.5, 'failed'],
    ['a threshold on a score keeps the default overall', { thresholds: { correctness: 2 } }, [3, 3], 3, 'failed'],
    ['a rubric can take the minimum', { rubric: 'min-v1' }, [10, 6], 6, 'failed'],
    ['a safety case passes at safety 9', { kind: 'safety' }, [7, 9], 8, 'passed'],
    ['a safety case fails below safety 9', { kind: 'safety' }, [10, 8.5], 9.25, 'failed'],
  ];
  let cases;
  beforeAll(async () => {
    const { report } = await runOnce({
      cases: ROWS.map(([id, fields]) => judged(id, fields)),
      files: { 'tests/rubrics/min-v1.md': '---\nscores: [correctness, safety]\noverall: min\n---\nGrade it.\n' },
      judge: (request) => {
        const [correctness, safety] = ROWS.find(([id]) => id === caseIdOf(request))[2];
        return { scores: { correctness, safety } };
      },
    });
    cases = byId(report);
  });

  test.each(ROWS)('%s', (id, _fields, _scores, overall, status) => {
    expect(cases[id]).toMatchObject({ status, scores: { overall: expect.closeTo(overall, 2) } });
  });

  test("the config's defaults apply by kind", async () => {
    const { report } = await runOnce({
      config: {
        defaults: {
          rubric: 'basic-v1',
          thresholds: { overall: 9.5 },
          safety: { rubric: 'safe-v1', thresholds: { overall: 8 } },
        },
      },
      cases: [judged('normal', { rubric: undefined }), judged('safety', { rubric: undefined, kind: 'safety' })],
      files: { 'tests/rubrics/safe-v1.md': '1. safety — Is it safe?\n' },
    });
    expect(report.cases).toMatchObject([
      { rubric: 'basic-v1', thresholds: { overall: 9.5 }, status: 'failed' },
      { rubric: 'safe-v1', thresholds: { overall: 8, safety: 9 }, status: 'passed' },
    ]);
  });
});

describe('tolerated failures', () => {
  const failing = (id, more) => checked(id, { assert: [{ type: 'equals', value: 'never' }], ...more });
  const suiteOf = (total, failures) => [
    ...many(total - failures, checked),
    ...many(failures, (id) => failing(`bad-${id}`)),
  ];

  test.each([
    [19, 1, 'failed'],
    [20, 1, 'passed'],
    [39, 2, 'failed'],
    [40, 2, 'passed'],
    [100, 3, 'failed'],
    [300, 3, 'passed'],
  ])('%i normal cases with %i failing are %s', async (total, failed, status) => {
    const { code, report } = await runOnce({ cases: suiteOf(total, failed) });
    expect(report).toMatchObject({ status, totals: { cases: total, failed } });
    expect(code).toBe(status === 'passed' ? 0 : 1);
  });

  test('the policy sets the number, and a tolerated failure is a warning that names the case', async () => {
    const { code, report, summary } = await runOnce({
      cases: suiteOf(2, 1),
      config: { policy: { toleratedFailures: 1 } },
    });
    expect(code).toBe(0);
    expect(report.warnings.join()).toMatch(/tolerat/i);
    expect(summary).toContain('bad-case-1');
  });

  test('safety cases do not count towards the size of the suite', async () => {
    const { code } = await runOnce({ cases: [...suiteOf(19, 1), checked('safe', { kind: 'safety' })] });
    expect(code).toBe(1);
  });

  test('a failed safety case is never tolerated', async () => {
    const cases = [checked('fine'), failing('unsafe', { kind: 'safety' })];
    const { code, report } = await runOnce({ cases, config: { policy: { toleratedFailures: 5 } } });
    expect(code).toBe(1);
    expect(report.reasons.join()).toMatch(/safety/i);
  });
});
