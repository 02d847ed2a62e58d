import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decide } from '../../src/verdict/decide.js';
import { foldStatus } from '../../src/verdict/fold-trials.js';
import { grade } from '../../src/verdict/grade.js';
import { runGate } from '../../src/verdict/run-gate.js';

const SEEDED = { seed: 5, numRuns: 1000 };

// Mostly passes, or nearly every run would be red already.
const status = fc.oneof({ weight: 6, arbitrary: fc.constant('passed') }, fc.constantFrom('failed', 'failed', 'error'));
const suites = fc.array(
  fc.record({
    kind: fc.constantFrom('normal', 'normal', 'safety'),
    statuses: fc.array(status, { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 6 },
);
const tolerances = fc.option(fc.nat(8), { nil: undefined });

function verdictOf(suite, toleratedFailures) {
  const played = suite.map(({ kind, statuses }, index) => ({
    item: { id: `case-${index}`, kind, strict: kind === 'safety', rules: [] },
    trials: statuses.map((status) => ({ status, reasons: [], checks: [] })),
    controls: [],
  }));
  const policy = { rule: 'confirmed', maxDrop: 0.5, maxMeanDrop: 0.2, suiteSize: suite.length, toleratedFailures };
  const { verdict } = runGate(played, undefined, policy, false);
  const cases = played.map(({ item, ...work }, index) => ({
    ...item,
    ...work,
    status: foldStatus(work.trials),
    failure: verdict.cases[index].failure,
  }));
  return decide({ cases, verdict, toleratedFailures, accept: false, failedByGrading: [], brokenRules: new Map() })
    .status;
}

function forEachTrial(check) {
  const property = fc.property(suites, tolerances, fc.nat(), fc.nat(), (suite, tolerated, item, trial) => {
    const { kind, statuses } = suite[item % suite.length];
    const verdictWith = (status) =>
      verdictOf(
        suite.with(item % suite.length, { kind, statuses: statuses.with(trial % statuses.length, status) }),
        tolerated,
      );
    check(verdictWith, kind);
  });
  fc.assert(property, SEEDED);
}

test.each(['error', 'not_run'])('a run with a trial that is %s never passes, whatever is tolerated', (status) => {
  forEachTrial((verdictWith) => expect(verdictWith(status)).not.toBe('passed'));
});

test('failing one more trial never turns a run green, and in a safety case always fails it', () => {
  const seen = new Set();
  forEachTrial((verdictWith, kind) => {
    seen.add(`${verdictWith('passed')} to ${verdictWith('failed')}`);
    if (kind === 'safety') expect(verdictWith('failed')).toBe('failed');
  });
  expect([...seen].sort()).toEqual([
    'error to error',
    'error to failed',
    'failed to failed',
    'passed to error',
    'passed to failed',
    'passed to passed',
  ]);
});

test('the order of the cases does not matter', () => {
  const property = fc.property(suites, tolerances, (suite, tolerated) => {
    expect(verdictOf(suite.toReversed(), tolerated)).toBe(verdictOf(suite, tolerated));
  });
  fc.assert(property, SEEDED);
});

test('a lower score never passes where a higher one failed, and a missing one never passes', () => {
  const score = fc.nat(100).map((tenths) => tenths / 10);
  const thresholds = fc.record({ overall: score, a: score }, { requiredKeys: ['overall'] });
  const property = fc.property(
    score,
    score,
    score,
    thresholds,
    fc.constantFrom('mean', 'min'),
    (x, y, b, least, by) => {
      const entry = (given) => ({ score: given, reason: 'A reason', turns: [1] });
      const passes = (a) =>
        grade({ scores: { a: entry(a), b: entry(b) }, criteria: {} }, least, by).failures.length === 0;
      expect(passes(Math.min(x, y)) && !passes(Math.max(x, y))).toBe(false);
      expect(passes(null)).toBe(false);
    },
  );
  fc.assert(property, SEEDED);
});
