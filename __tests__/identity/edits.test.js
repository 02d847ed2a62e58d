import { expect, test } from '@jest/globals';
import { byId, FREE, judged, scenario } from '../cli/scenario.js';

const CASES = [
  judged('coded', { assert: [{ type: 'javascript', value: 'check.mjs' }] }),
  judged('simulated', { input: { turns: [{ simulate: { persona: 'A runner', goal: 'A gift', maxTurns: 1 } }] } }),
  judged('plain'),
];

test.each([
  [
    'a gutted javascript check',
    'coded',
    /edited: its checks/,
    (suite) => suite.write({ 'check.mjs': 'export default () => true;' }),
  ],
  [
    'another simulator',
    'simulated',
    /simulator changed/,
    ({ configure, model }) => configure({ simulator: { model: 'other', baseUrl: model.url }, prices: { other: FREE } }),
  ],
])('%s is an edit of its case alone, in a replay and in a run', async (_, id, finding, change) => {
  const suite = await scenario({
    cases: CASES,
    files: { 'check.mjs': 'export default ({ replies }) => replies.length === 1;' },
    simulator: () => ({ message: 'Hi', done: false }),
  });
  await suite.run();
  change(suite);
  const only = (changed, other) => CASES.map((item) => (item.id === id ? changed : other));

  const replayed = (await suite.cli(['replay'])).report;
  expect(replayed.cases.map(({ replay }) => replay)).toEqual(only('affected', 'unchanged'));
  expect(byId(replayed)[id].replayFindings).toEqual([{ message: expect.stringMatching(finding) }]);
  const { report } = await suite.run();
  expect(report.cases.map(({ baseline }) => baseline.verdict)).toEqual(only('edited', 'unchanged'));
});
