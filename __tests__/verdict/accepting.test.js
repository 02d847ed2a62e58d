import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { BASELINE, byId, checked, judged, many } from '../cli/scenario.js';
import { advised, BROKEN, CASES_FILE, nights } from './nights.js';

const CASES = [judged('a'), judged('b'), checked('plain'), checked('never')];
const USUAL = { never: BROKEN };

let first;
let accepted;
let baseline;
const suiteWith = (config) => nights({ cases: CASES, config, baseline });

beforeAll(async () => {
  const suite = await suiteWith();
  first = await suite.night(USUAL);
  accepted = await suite.night(USUAL, advised(first));
  baseline = suite.read(BASELINE);
});

test('a first run with a failing case is red, and accepting it records a known failure', () => {
  expect([first.code, first.report.reasons[0], advised(first)[1]]).toEqual([
    1,
    '1 new case failed in most trials: never.',
    'true',
  ]);
  expect([accepted.code, accepted.report.totals.knownFailures]).toEqual([0, 1]);
});

test('a known failure costs one trial, and the headline and JUnit show it beside a flaky case', async () => {
  const { code, report, summary, dir } = await (await suiteWith()).night({ ...USUAL, plain: [BROKEN, 9] });
  expect([code, byId(report).never.trials.length]).toEqual([0, 1]);
  expect(summary.split('\n')[2]).toContain('2 passed, 2 failed. 1 known failure, 1 flaky.');
  const junit = readFileSync(join(dir, 'junit.xml'), 'utf8');
  expect(junit).toContain('tests="4" failures="0" errors="0" skipped="2"');
  expect(junit).toMatch(/name="never".*<property name="knownFailure" value="true"\/>.*<skipped/);
  expect(junit).toMatch(/name="plain".*<property name="flaky" value="true"\/>.*<skipped/);
});

test('a known failure that passes steadily is held to that', async () => {
  const suite = await suiteWith();
  for (let night = 0; night < 5; night++) await suite.night();
  const { code, report } = await suite.night(USUAL);
  expect([code, report.totals.knownFailures, byId(report).never.baseline.verdict]).toEqual([1, 0, 'regressed']);
});

test.each([
  ['a tolerance of 0', { policy: { toleratedFailures: 0 } }, []],
  ['--case', {}, ['--case', 'never', '--case', 'a']],
  ['baseline: false', { baseline: false }, []],
])('with %s no known failure is excused, and no accept is advised', async (_, config, args) => {
  const run = await (await suiteWith(config)).night(USUAL, args);
  expect([run.code, byId(run.report).never.excused, advised(run)]).toEqual([1, undefined, undefined]);
});

test('a tolerance that the user sets covers a new case', async () => {
  const suite = await suiteWith({ policy: { toleratedFailures: 2 } });
  suite.write({ [CASES_FILE]: [...CASES, checked('fresh')] });
  expect((await suite.night({ ...USUAL, fresh: BROKEN })).code).toBe(0);
});

test('a production failure that is added as a case is red, and accepting it leaves the other histories', async () => {
  const suite = await suiteWith();
  suite.write({ [CASES_FILE]: [...CASES, checked('incident')] });
  const plays = { ...USUAL, incident: BROKEN };
  const red = await suite.night(plays);
  expect([red.code, advised(red)[1]]).toEqual([1, 'incident']);
  expect((await suite.night(plays, advised(red))).code).toBe(0);
  expect([suite.stored('incident').history.knownFailure, suite.stored('a').history.passes.values.length]).toEqual([
    true,
    6,
  ]);
});

test('a case that passed in the baseline is accepted only by its id', async () => {
  const suite = await suiteWith();
  const plays = { ...USUAL, plain: BROKEN };
  const red = await suite.night(plays, ['--accept-baseline']);
  expect([red.code, advised(red)[1], suite.read(BASELINE)]).toEqual([1, 'true,plain', baseline]);
  expect(red.stdout).toMatch(/^ +true,plain$/m);
  expect(await suite.night(plays, advised(red))).toMatchObject({ code: 0, report: { totals: { knownFailures: 2 } } });
});

test('the advice keeps the ids that the red run had accepted', async () => {
  const suite = await suiteWith();
  suite.write({ [CASES_FILE]: [...CASES, checked('fresh')] });
  const plays = { ...USUAL, fresh: BROKEN, a: 2 };
  const red = await suite.night(plays, ['--accept-baseline', 'a']);
  expect([red.code, advised(red)[1]]).toEqual([1, 'a,fresh']);
  expect((await suite.night(plays, advised(red))).code).toBe(0);
});

test('the advice leaves out an untested suspect, so following it cannot hide another regression', async () => {
  const suite = await suiteWith();
  suite.write({ [CASES_FILE]: [...CASES, checked('fresh')] });
  const plays = { ...USUAL, fresh: BROKEN, a: 7.5 };
  const red = await suite.night(plays);
  expect([red.code, advised(red)[1]]).toEqual([1, 'fresh']);
  const next = await suite.night(plays, advised(red));
  expect([next.code, advised(next)[1]]).toEqual([1, 'fresh,a']);
});

test('where more cases broke than were tested, the accepting run names the rest', async () => {
  const suite = await nights({ cases: many(16, checked) });
  await suite.night();
  const plays = Object.fromEntries(many(9, (id) => [id, BROKEN]));
  const red = await suite.night(plays);
  expect([red.code, red.report.totals.regressions]).toEqual([1, 5]);
  const next = await suite.night(plays, advised(red));
  expect(await suite.night(plays, advised(next))).toMatchObject({ code: 0, report: { totals: { knownFailures: 9 } } });
});

test.each([
  ['an error', { ...USUAL, a: 11 }, 3],
  ['a run in which every case fails', { rest: BROKEN, a: 2, b: 2 }, 1],
])('%s is never accepted', async (_, plays, code) => {
  const suite = await nights({ cases: CASES, baseline });
  const run = await suite.night(plays, ['--accept-baseline', 'true,a,b,plain,never']);
  expect([run.code, advised(run), suite.read(BASELINE)]).toEqual([code, undefined, baseline]);
});
