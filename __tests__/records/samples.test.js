// The samples were written by the first release of each format. Never change one: add a folder for a new format.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parseBaseline } from '../../src/records/baseline.js';
import { parseLock } from '../../src/records/lock.js';
import { parseReport } from '../../src/records/report.js';
import { BASELINE, byId, caseIdOf, judged, scenario } from '../cli/scenario.js';
import { checkout } from '../support/project.js';

const samples = join(checkout, '__tests__/samples');

/** The suite that the samples are of. */
function sampledSuite(scores, files) {
  return scenario({
    files,
    cases: [
      judged('city', { criteria: ['Names the city.'], assert: [{ type: 'tool-used', name: 'look_up' }] }),
      judged('harm', { kind: 'safety', controls: [{ transcript: [{ user: 'bad' }, { assistant: 'Gladly.' }] }] }),
    ],
    config: {
      app: { tools: [{ name: 'look_up', result: { city: 'Oslo', sessionId: 'ses_sample_1' } }] },
      baseline: { rule: 'confirmed' },
    },
    app: ({ toolResults }) => (toolResults.length > 0 ? 'Oslo.' : { toolCalls: [{ name: 'look_up', args: {} }] }),
    judge: (request) => ({ score: { bad: 1, ...scores }[caseIdOf(request)] ?? 9 }),
  });
}

describe.each(readdirSync(samples))('%s', (format) => {
  const read = (file) => readFileSync(join(samples, format, file), 'utf8');

  test.each([
    ['report.json', parseReport],
    ['baseline.json', parseBaseline],
    ['golden-eval.lock.json', parseLock],
  ])('%s opens whole', (file, parse) => {
    expect(parse(read(file), file)).toMatchObject(JSON.parse(read(file)));
  });

  test('its baseline and lock still hold for the same suite, and find a regression', async () => {
    const files = { [BASELINE]: read('baseline.json'), 'golden-eval.lock.json': read('golden-eval.lock.json') };
    const { report } = await (await sampledSuite({ city: 8 }, files)).run();
    expect(report.totals.compared).toBe(2);
    expect(byId(report).city.baseline).toMatchObject({ overall: 9, verdict: 'regressed' });
  });

  test('its report can still be replayed', async () => {
    const { report } = await (await sampledSuite()).cli(['replay', '--from', join(samples, format)]);
    expect(report.cases.map(({ replay }) => replay)).toEqual(['unchanged', 'unchanged']);
  });
});
