import { beforeAll, expect, test } from '@jest/globals';
import { BASELINE, judged, many, scenario } from '../cli/scenario.js';

let suite;
let written;
let score = 9;
beforeAll(async () => {
  suite = await scenario({
    cases: [...many(2, judged), judged('safe', { kind: 'safety' })],
    // It holds the text that stands between the file's scores and its dialogs.
    app: () => 'Schön 𠜎 },\n"dialogs":[\n]}\n',
    judge: () => ({ score }),
  });
  await suite.run();
  written = suite.read(BASELINE);
  score = 8;
});

test.each([
  ['as it was written', (text) => text],
  ['laid out anew by a formatter', (text) => `${JSON.stringify(JSON.parse(text), null, 2)}\n`],
  ['on one line', (text) => JSON.stringify(JSON.parse(text))],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with a key added to a dialog', (text) => text.replace(/^(\{"id":"\w+","dialog".*)\}/gm, '$1,"note":{}}')],
  ['without its last line break', (text) => text.trimEnd()],
])('a baseline %s gives its scores and its dialogs', async (_, layOut) => {
  suite.write({ [BASELINE]: layOut(written) });
  const { code, report } = await suite.run();
  expect([code, report.totals.regressions]).toEqual([1, 3]);
  for (const { baseline, trials } of report.cases)
    expect(baseline).toMatchObject({ overall: 9, acceptedEvents: trials[0].events });
});

test.each([
  ['cut off in its scores', (text) => text.slice(0, 300)],
  ['cut off in its dialogs', (text) => text.slice(0, -40)],
  ['with a case that is not JSON', (text) => text.replace('"definition":{', '"definition":{{')],
  ['with a case of another shape', (text) => text.replace('"passes":', '"other":')],
  ['with no comma between two cases', (text) => text.replace(/^(\{"id":.*"definition".*),$/m, '$1')],
  ['with a dialog missing', (text) => text.replace(/^\{"id":"\w+","dialog".*\n/m, '')],
  ['with a dialog that is not JSON', (text) => text.replace('"dialog":{', '"dialog":{{')],
  ['with a dialog of another shape', (text) => text.replace('"events":', '"other":')],
  ['with the marks of a merge conflict', (text) => text.replace('"dialogs":[\n', '"dialogs":[\n<<<<<<< HEAD\n')],
])('a baseline %s is refused before anything is spent', async (_, damage) => {
  suite.write({ [BASELINE]: damage(written) });
  const { code, sent, output } = await suite.run();
  expect([code, sent, output]).toEqual([2, 0, expect.stringMatching(/baseline\.json.*damaged.*Restore it/s)]);
  expect(suite.read(BASELINE)).toBe(damage(written));
});
