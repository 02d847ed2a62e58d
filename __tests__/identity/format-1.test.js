import { expect, test } from '@jest/globals';
import { BASELINE, byId, FREE } from '../cli/scenario.js';
import { readSample, SUITES, sampledSuite } from '../records/sampled-suites.js';

const SAMPLE = 'format-1-full';
const { cases, config } = SUITES[SAMPLE];
const idsWhere = ({ report }, holds) => report.cases.filter(holds).map(({ id }) => id);
const partsOf = (text) => Object.values(JSON.parse(text).parts);

test("a run against 1.0's baseline needs no accept, and adds to every history", async () => {
  const { run, read } = await sampledSuite(SAMPLE);
  const old = partsOf(readSample(SAMPLE, 'baseline.json'));
  for (const added of [1, 2]) {
    const { code, report } = await run();
    expect([code, report.totals.compared]).toEqual([0, cases.length]);
    expect(report.comparison.edits).toEqual({ added: [], removed: [], edited: [], renamed: [], loosened: [] });
    for (const [index, part] of partsOf(read(BASELINE)).entries()) {
      const before = old[index];
      expect(part.trend.slice(0, -added)).toEqual(before.trend);
      for (const [position, { history }] of part.cases.entries()) {
        const { statuses, history: was } = before.cases[position];
        const [passes, scores] = [
          statuses.map((status) => Number(status === 'passed')),
          [was.reference, was.recent].flat(2),
        ];
        expect(history.passes.values.slice(0, passes.length)).toEqual(passes);
        expect(history.scores.values.slice(0, scores.length)).toEqual(scores);
        expect(new Set(history.passes.runs).size).toBe(passes.length + added);
      }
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

test("a judge that is changed with the upgrade grades 1.0's dialogs again", async () => {
  const { run, configure } = await sampledSuite(SAMPLE);
  configure({ ...config, judge: { model: 'other' }, prices: { other: FREE } });
  const played = await run();
  expect([played.code, played.report.totals.compared]).toEqual([0, cases.length]);
  expect(idsWhere(played, ({ regraded }) => !regraded)).toEqual(['unjudged']);
});

test('a case that failed in 1.0 is a known failure, and a tolerance that stays is not named as loosened', async () => {
  const { run, write, configure } = await sampledSuite(SAMPLE, { scores: { city: 2 } });
  const baseline = JSON.parse(readSample(SAMPLE, 'baseline.json'));
  const city = baseline.parts.normal.cases.find(({ id }) => id === 'city');
  Object.assign(city, { passing: false, statuses: ['failed'], history: { reference: [[2]], recent: [] } });
  write({ [BASELINE]: baseline });
  expect(await run()).toMatchObject({ code: 0, report: { totals: { knownFailures: 1 } } });

  for (const part of Object.values(baseline.parts)) part.allowances['policy.toleratedFailures'] = 2;
  write({ [BASELINE]: baseline });
  configure({ ...config, policy: { toleratedFailures: 2 } });
  expect((await run()).report.comparison.edits.loosened).toEqual([]);
});
