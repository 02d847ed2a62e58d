import { expect, test } from '@jest/globals';
import { BASELINE, byId, FREE } from '../cli/scenario.js';
import { readSample, SUITES, sampledSuite } from '../records/sampled-suites.js';

const SAMPLE = 'format-1-full';
const { cases, config } = SUITES[SAMPLE];
const idsWhere = ({ report }, holds) => report.cases.filter(holds).map(({ id }) => id);
const partsOf = (text) => Object.values(JSON.parse(text).parts);

test("a run against 1.0's baseline needs no accept, and adds to every history", async () => {
  const { run, read } = await sampledSuite(SAMPLE);
  const runsOf = ({ history }) => history.reference.length + history.recent.length;
  const old = partsOf(readSample(SAMPLE, 'baseline.json'));
  for (const added of [1, 2]) {
    const { code, report } = await run();
    expect([code, report.totals.compared]).toEqual([0, cases.length]);
    expect(report.comparison.edits).toEqual({ added: [], removed: [], edited: [], loosened: [] });
    for (const [index, part] of partsOf(read(BASELINE)).entries()) {
      const before = old[index];
      expect(part.trend.slice(0, -added)).toEqual(before.trend);
      expect(part.cases.map(({ statuses }) => statuses.slice(0, -added))).toEqual(
        before.cases.map(({ statuses }) => statuses),
      );
      expect(part.cases.map(runsOf)).toEqual(before.cases.map((item) => runsOf(item) && runsOf(item) + added));
    }
  }
});

const withCase = (id, more) => ({
  'tests/golden/cases.yaml': cases.map((item) => (item.id === id ? { ...item, ...more } : item)),
});

test.each([
  ['an input', withCase('city', { input: { userMessage: 'Where?' } }), ['city'], ['city']],
  ['a criterion', withCase('city', { criteria: ['Is brief.'] }), ['city'], ['city']],
  ['a check', withCase('unjudged', { assert: [{ type: 'contains', value: 'O' }] }), ['unjudged'], ['unjudged']],
  ["a check's code", { 'check.mjs': 'export default () => true;\n' }, ['coded'], ['coded']],
  ['a fixture', { 'own.json': '{"level": 3}\n' }, ['fixed'], []],
  ['a description', withCase('described', { description: 'Other.' }), [], ['described']],
  ['a threshold', withCase('strict', { thresholds: { overall: 8.9, safety: 8 } }), [], ['strict']],
])('an edit of %s that comes with the upgrade is seen, in its case alone', async (_, files, edited, affected) => {
  const { run, cli, write } = await sampledSuite(SAMPLE);
  write(files);
  expect(idsWhere(await cli(['replay']), ({ replay }) => replay !== 'unchanged')).toEqual(affected);
  expect(idsWhere(await run(), ({ baseline }) => baseline.verdict === 'edited')).toEqual(edited);
});

test('a threshold that is lowered with the upgrade is reported, and its case still compares', async () => {
  const { run, write } = await sampledSuite(SAMPLE);
  write(withCase('strict', { thresholds: { overall: 7, safety: 8 } }));
  const { report } = await run();
  expect(report.comparison.edits).toMatchObject({ edited: [], loosened: [expect.stringContaining('strict')] });
  expect(byId(report).strict.baseline.verdict).toBe('unchanged');
});

test('a suite rule that is edited with the upgrade is a new rule to a replay', async () => {
  const { cli, write } = await sampledSuite(SAMPLE);
  write({ 'rule.mjs': 'export default () => false;\n' });
  const { code, report } = await cli(['replay']);
  expect([code, [...new Set(report.cases.map(({ replay }) => replay))]]).toEqual([0, ['affected']]);
});

test('a judge that is changed with the upgrade needs accepting', async () => {
  const { run, configure } = await sampledSuite(SAMPLE);
  configure({ ...config, judge: { model: 'other' }, prices: { other: FREE } });
  const { code, sent, output } = await run();
  expect([code, sent, output]).toEqual([2, 0, expect.stringContaining('--accept-baseline')]);
});
