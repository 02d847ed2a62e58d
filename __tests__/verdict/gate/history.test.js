import { expect, test } from '@jest/globals';
import { caseHistoryFromV1, caseHistorySchema } from '../../../src/records/history.js';
import { referenceOf } from '../../../src/verdict/gate/series.js';
import { afterRuns, firstCase, playRun, times } from './cases.js';

const broken = firstCase(() => 3);

test('the history is bounded, and its reference stands still', () => {
  const [history] = afterRuns(
    60,
    firstCase((_, run) => (run < 30 ? 9 : 8.75)),
  ).cases;
  expect(history.scores.values).toHaveLength(39);
  expect(referenceOf(history.scores)).toEqual(times(34, () => 9));
  expect(caseHistorySchema.parse(JSON.parse(JSON.stringify(history)))).toEqual(history);
});

test('a known failure that passes five runs in a row is held to that', () => {
  const known = playRun(undefined, broken, { accept: 'all' }).state;
  expect(afterRuns(4, () => 9, known).cases[0].knownFailure).toBe(true);
  const { cases } = playRun(
    afterRuns(5, () => 9, known),
    broken,
  );
  expect(cases[0]).toMatchObject({ knownFailure: false, failure: 'pass_rate_fell' });
});

test('a lasting rise becomes the reference, and one good run does not', () => {
  const before = afterRuns(30, () => 8);
  const referenceAfter = (scoreOf) => referenceOf(afterRuns(5, scoreOf, before).cases[0].scores);
  expect(referenceAfter(() => 8.4)).toEqual(times(5, () => 8.4));
  expect(referenceAfter(firstCase(() => 9.5))).toEqual(times(5, () => 9.5));
  expect(referenceAfter((_index, _trial, run) => (run === 4 ? 10 : 8))).toEqual(times(34, () => 8));
});

test('a history of version 1.0 keeps every status and score', () => {
  const history = { reference: [[8, 9]], recent: [[6]] };
  expect(caseHistoryFromV1({ statuses: ['passed', 'failed'], passing: false, history })).toEqual({
    passes: { values: [1, 0], runs: [29, 30] },
    scores: { values: [8, 9, 6], runs: [29, 29, 30] },
    knownFailure: true,
  });
  expect(caseHistoryFromV1({ statuses: ['passed'], passing: true }).scores).toEqual({ values: [], runs: [] });
});
