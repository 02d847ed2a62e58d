import type { CaseResult, Report } from '../records/report.js';
import { mean, tidy } from './numbers.js';

export function totalsOf(cases: readonly CaseResult[]): Report['totals'] {
  const count = (holds: (item: CaseResult) => boolean) => cases.filter(holds).length;
  const overalls = cases.flatMap(({ scores }) => scores.overall ?? []);
  return {
    cases: cases.length,
    passed: count(({ status }) => status === 'passed'),
    failed: count(({ status }) => status === 'failed'),
    errors: count(({ status }) => status === 'error'),
    notRun: count(({ status }) => status === 'not_run'),
    compared: count(
      ({ baseline }) =>
        Boolean(baseline?.passes) ||
        ['unchanged', 'improved', 'suspected', 'inconclusive', 'regressed'].includes(baseline?.verdict ?? ''),
    ),
    regressions: count(({ baseline }) => baseline?.verdict === 'regressed'),
    knownFailures: count(({ knownFailure }) => Boolean(knownFailure)),
    flaky: count(({ flaky }) => Boolean(flaky)),
    meanOverall: overalls.length > 0 ? tidy(mean(overalls)) : null,
  };
}
