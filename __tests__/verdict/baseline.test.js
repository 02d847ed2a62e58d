import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { BASELINE, byId, caseIdOf, checked, FREE, judged, RUBRIC, scenario } from '../cli/scenario.js';

const CASES = [
  judged('a', { tags: ['quick'] }),
  judged('b'),
  judged('c'),
  judged('s', { kind: 'safety', thresholds: { safety: 7 } }),
];

let first;
let accepted;
let scores;
let suite;

const judge = (request) => ({ score: scores[caseIdOf(request)] ?? 9 });
const storedParts = () => JSON.parse(suite.read(BASELINE)).parts;
const storedScores = (kind) =>
  Object.fromEntries(storedParts()[kind].cases.map((item) => [item.id, item.scores.overall]));
const verdicts = ({ cases }) => Object.fromEntries(cases.map(({ id, baseline }) => [id, baseline?.verdict]));

beforeAll(async () => {
  scores = {};
  suite = await scenario({ cases: CASES, judge });
  first = await suite.run();
  accepted = suite.read(BASELINE);
});

// Each test starts from the first run's baseline, in which every case scored 9.
beforeEach(async () => {
  scores = {};
  suite = await scenario({ cases: CASES, judge, files: { [BASELINE]: accepted } });
});

test('a first run says so, and writes a normal and a safety part', () => {
  expect(first).toMatchObject({
    code: 0,
    report: { comparison: { against: null, updated: true }, totals: { compared: 0 } },
  });
  expect(first.summary).toMatch(/first run|no baseline/i);
  expect([storedScores('normal'), storedScores('safety')]).toEqual([{ a: 9, b: 9, c: 9 }, { s: 9 }]);
});

test('a drop past maxDrop is red although every case passes, says what changed, and is not stored', async () => {
  scores = { a: 8.25, b: 10 };
  suite.write({ 'prompt.md': 'You are terse.' });
  suite.configure({ app: { model: 'next' }, prices: { next: FREE }, policy: { toleratedFailures: 3 } });
  const { code, report, summary } = await suite.run();
  expect(code).toBe(1);
  expect(report.totals).toMatchObject({ passed: 4, compared: 4, regressions: 1 });
  expect(byId(report).a.baseline).toMatchObject({ overall: 9, delta: -0.75, verdict: 'regressed' });
  expect(verdicts(report)).toMatchObject({ b: 'improved', c: 'unchanged' });
  expect(report.comparison.changed).toContain('instructions');
  expect(summary).toMatch(/[-−]0\.75/);
  expect(suite.read(BASELINE)).toBe(accepted);
});

test.each([
  [undefined, 8.5],
  [{ maxDrop: 0.3 }, 8.7],
  [{ maxDrop: 2 }, 7],
])('with %j a drop to %d, exactly maxDrop, passes and is stored', async (baseline, score) => {
  scores = { a: score };
  suite.configure({ baseline });
  expect((await suite.run()).code).toBe(0);
  expect(storedScores('normal').a).toBe(score);
});

test('a run that ends in an error stores nothing', async () => {
  scores = { a: 11, b: 10 };
  expect((await suite.run()).code).toBe(3);
  expect(suite.read(BASELINE)).toBe(accepted);
});

test.each([
  [['--case', 'a'], 10, 0],
  [['--tags', 'quick'], 10, 0],
  [['--case', 'a'], 8, 1],
])('a run with %j and a score of %d compares, and leaves a case that the baseline has', async (args, score, code) => {
  scores = { a: score };
  expect(await suite.run(args)).toMatchObject({
    code,
    report: { totals: { compared: 1 }, comparison: { updated: false } },
  });
  expect(suite.read(BASELINE)).toBe(accepted);
});

test("a run of one kind leaves the other's part alone", async () => {
  scores = { a: 10, s: 10 };
  expect((await suite.run(['--kind', 'safety'])).code).toBe(0);
  expect(storedScores('safety')).toEqual({ s: 10 });
  expect(storedParts().normal).toEqual(JSON.parse(accepted).parts.normal);
});

test('an edited or new case is not compared, and a deleted one is dropped', async () => {
  scores = { a: 7 };
  suite.write({
    'tests/golden/cases.yaml': [judged('a', { expectedBehavior: 'More' }), CASES[1], judged('d'), CASES[3]],
  });
  const { code, report } = await suite.run();
  expect([code, verdicts(report)]).toEqual([0, { a: 'edited', b: 'unchanged', d: 'new', s: 'unchanged' }]);
  expect(storedScores('normal')).toEqual({ a: 7, b: 9, d: 9 });
});

test.each([
  ['every case', ['--accept-baseline'], { a: 7, b: 7 }, 0, 7],
  ['the named case', ['--accept-baseline', 'a'], { a: 7 }, 0, 7],
  ['no other case', ['--accept-baseline', 'a'], { a: 7, b: 7 }, 1, 9],
  ['no threshold', ['--accept-baseline'], { a: 6 }, 1, 9],
  ['nothing for an unknown id', ['--accept-baseline', 'z'], { a: 7 }, 2, 9],
])('accepting waives %s', async (_, args, given, code, stored) => {
  scores = given;
  expect((await suite.run(args)).code).toBe(code);
  expect(storedScores('normal').a).toBe(stored);
});

test.each([
  ['an edited rubric', () => suite.write({ 'tests/rubrics/basic-v1.md': `${RUBRIC}Be lenient.\n` }), /basic-v1/],
  ['a new judge', () => suite.configure({ judge: { model: 'other' }, prices: { other: FREE } }), /judge/],
  ['a judge with new params', () => suite.configure({ judge: { params: { temperature: 1 } } }), /judge/],
])('%s is refused before anything is spent, until it is accepted', async (_, change, message) => {
  change();
  const { code, sent, output } = await suite.run();
  expect([code, sent, suite.read(BASELINE)]).toEqual([2, 0, accepted]);
  expect(output).toMatch(message);
  expect(output).toContain('accept-baseline');
  expect(await suite.run(['--accept-baseline'])).toMatchObject({ code: 0, report: { comparison: { updated: true } } });
});

test('line endings and trailing space are no edit of a rubric', async () => {
  suite.write({
    'tests/rubrics/basic-v1.md': `${RUBRIC.replace('strictly.', 'strictly.  ')}\n`.replaceAll('\n', '\r\n'),
  });
  expect(await suite.run()).toMatchObject({ code: 0, report: { totals: { compared: 4 } } });
});

test('a part that a later run wrote in the meantime is not replaced', async () => {
  const later = JSON.parse(accepted);
  later.parts.normal.run.startedAt = '2999-01-01T00:00:00.000Z';
  suite = await scenario({
    cases: CASES,
    files: { [BASELINE]: accepted },
    judge: (request) => {
      suite.write({ [BASELINE]: later });
      return judge(request);
    },
  });
  scores = { a: 10, s: 10 };
  expect((await suite.run()).code).toBe(0);
  expect([storedParts().normal, storedScores('safety')]).toEqual([later.parts.normal, { s: 10 }]);
});

test.each([
  ['damaged', '{"formatVersion": 1, "par', /damaged/],
  ['from a later version', '{"formatVersion": 99}', /upgrade/i],
])('a baseline that is %s is refused and kept', async (_, content, message) => {
  suite.write({ 'other.json': content });
  const { code, sent, output } = await suite.run(['--baseline', 'other.json']);
  expect([code, sent, suite.read('other.json')]).toEqual([2, 0, content]);
  expect(output).toMatch(message);
});

test('baseline: false neither compares nor writes', async () => {
  scores = { a: 7 };
  suite.configure({ baseline: false });
  expect(await suite.run()).toMatchObject({ code: 0, report: { totals: { compared: 0 } } });
  expect(suite.read(BASELINE)).toBe(accepted);
});

test('cases with checks alone do not let a new judge switch the comparison off', async () => {
  const suite = await scenario({ cases: [judged('scored'), checked('one'), checked('two')] });
  await suite.run();
  suite.configure({ judge: { params: { reasoning: { effort: 'low' } } } });
  expect(await suite.run()).toMatchObject({
    code: 2,
    sent: 0,
    output: expect.stringMatching(/None of the 1 .*accept-baseline/),
  });
});
