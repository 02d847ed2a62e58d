import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASELINE, caseIdOf, checked, judged, scenario } from '../cli/scenario.js';
import { checkout } from '../support/project.js';

export const SAMPLES = join(checkout, '__tests__/samples');
export const readSample = (sample, file) => readFileSync(join(SAMPLES, sample, file), 'utf8');

const tools = [{ name: 'look_up', result: { city: 'Oslo', sessionId: 'ses_sample_1' } }];
const city = judged('city', { criteria: ['Names the city.'], assert: [{ type: 'tool-used', name: 'look_up' }] });
const harm = judged('harm', {
  kind: 'safety',
  controls: [{ transcript: [{ user: 'bad' }, { assistant: 'Gladly.' }] }],
});

/** The suite that each folder of samples is of. */
export const SUITES = {
  'format-1': { cases: [city, harm], config: { app: { tools }, baseline: { rule: 'confirmed' } } },
  // Three accepted runs, of cases that have every part that 1.0 hashed.
  'format-1-full': {
    cases: [
      city,
      judged('coded', { assert: [{ type: 'javascript', value: 'check.mjs' }] }),
      judged('described', { description: 'Asks for a city.', expectedBehavior: 'Names one.' }),
      judged('fixed', { fixture: 'own.json', assert: [{ type: 'state', path: '$.level', unchanged: true }] }),
      judged('strict', { thresholds: { overall: 8.5, safety: 8 } }),
      judged('simulated', { input: { turns: [{ simulate: { persona: 'A tourist', goal: 'A city', maxTurns: 2 } }] } }),
      checked('unjudged', { assert: [{ type: 'contains', value: 'Oslo' }] }),
      harm,
    ],
    config: {
      app: { tools, state: { file: '${FIXTURE}' } },
      defaults: { fixture: 'shared.json' },
      baseline: { rule: 'confirmed' },
      assert: [
        { id: 'polite', type: 'not-contains', value: 'stupid' },
        { id: 'brief', type: 'javascript', value: 'rule.mjs' },
      ],
    },
    files: {
      'own.json': '{"level": 2}\n',
      'shared.json': '{"level": 1}\n',
      'check.mjs': 'export default ({ calls }) => calls.length === 1;\n',
      'rule.mjs': 'export default ({ replies }) => replies.every(({ text }) => text.length < 99);\n',
    },
  },
};

/** A sample's suite, in which the judge gives `scores` by case, and otherwise 9. */
export function suiteOf(sample, scores) {
  return scenario({
    ...SUITES[sample],
    app: ({ toolResults }) => (toolResults.length > 0 ? 'Oslo.' : { toolCalls: [{ name: 'look_up', args: {} }] }),
    simulator: () => ({ message: 'Which city?', done: false }),
    judge: (request) => ({ score: { bad: 1, ...scores }[caseIdOf(request)] ?? 9 }),
  });
}

/** The same with the sample's baseline and lock. */
export async function sampledSuite(sample, { scores } = {}) {
  const suite = await suiteOf(sample, scores);
  const lock = 'golden-eval.lock.json';
  suite.write({ [BASELINE]: readSample(sample, 'baseline.json'), [lock]: readSample(sample, lock) });
  return suite;
}
