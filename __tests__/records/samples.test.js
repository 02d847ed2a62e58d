// The samples were written by the first release of each format. Never change one: add a folder for a new format.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parseBaseline } from '../../src/records/baseline-file.js';
import { transcriptOf } from '../../src/records/dialog.js';
import { parseLock } from '../../src/records/lock.js';
import { parseReport } from '../../src/records/report.js';
import { TemporaryDialogStore } from '../../src/run/files/dialog-store.js';
import { byId } from '../cli/scenario.js';
import { readSample, SAMPLES, sampledSuite } from './sampled-suites.js';

describe.each(readdirSync(SAMPLES))('%s', (sample) => {
  const read = (file) => readSample(sample, file);

  test.each([
    ['report.json', parseReport],
    ['golden-eval.lock.json', parseLock],
  ])('%s opens whole', (file, parse) => {
    expect(parse(read(file), file)).toMatchObject(JSON.parse(read(file)));
  });

  test('baseline.json opens whole', () => {
    const dialogs = new TemporaryDialogStore();
    const { parts } = parseBaseline(read('baseline.json').split('\n'), 'baseline.json', dialogs);
    for (const item of Object.values(parts).flatMap(({ cases }) => cases))
      if (item.recording) item.events = transcriptOf(dialogs.get(item.recording));
    for (const [kind, { noisy: _, cases, ...head }] of Object.entries(JSON.parse(read('baseline.json')).parts)) {
      expect(parts[kind]).toMatchObject(head);
      expect(parts[kind].cases).toMatchObject(
        cases.map(({ statuses, passing: _, history, ...rest }) => ({
          ...rest,
          history: {
            passes: { values: statuses.map((status) => Number(status === 'passed')) },
            scores: { values: [history.reference, history.recent].flat(2) },
          },
        })),
      );
    }
  });

  test('its baseline and lock still hold for the same suite, and find a regression', async () => {
    // One stored trial cannot prove a drop in scores, so there the case has to fail.
    const city = sample === 'format-1' ? 6 : 8;
    const { report } = await (await sampledSuite(sample, { scores: { city } })).run();
    expect(report.totals.compared).toBe(report.cases.length);
    expect(byId(report).city.baseline).toMatchObject({ overall: 9, verdict: 'regressed' });
  });

  test.each([
    ['baseline', []],
    ['report', ['--from', join(SAMPLES, sample)]],
  ])('its %s can still be replayed', async (_, args) => {
    const { report } = await (await sampledSuite(sample)).cli(['replay', ...args]);
    expect([...new Set(report.cases.map(({ replay }) => replay))]).toEqual(['unchanged']);
    expect(report.warnings.join()).not.toContain('stale');
  });
});
