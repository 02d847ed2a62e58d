import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { caseIdOf, checked, judged, many, runOnce, scenario } from '../cli/scenario.js';
import { API_KEY } from '../support/cli.js';

const sheetOf = ({ dir }) => readFileSync(join(dir, 'review.csv'), 'utf8');
const rowsOf = (run) => parse(sheetOf(run), { bom: true, columns: true });

test('the sheet holds the five judged trials nearest a threshold and five by lot, without verdicts', async () => {
  const near = { 'case-1': 7, 'case-2': 6.9, 'case-3': 7.2, 'case-4': 6.5, 'case-5': 7.6, 'case-6': 7.9 };
  const run = await runOnce({
    cases: [
      ...many(20, (id) => judged(id, { expectedBehavior: 'Polite,\n- and brief.', criteria: ['No ad.'] })),
      checked('unjudged'),
    ],
    judge: (request) => ({ score: near[caseIdOf(request)] ?? 9 }),
  });
  const rows = rowsOf(run);
  const picked = (how) => rows.filter((row) => row.picked === how).map((row) => row.case);
  expect(picked('borderline')).toEqual(['case-1', 'case-2', 'case-3', 'case-4', 'case-5']);
  expect(picked('random')).toHaveLength(5);
  expect(picked('random')).not.toContain('unjudged');
  expect(rows.map((row) => [row.case, row.picked])).toEqual(
    run.report.cases.flatMap(({ id, trials: [{ review }] }) => (review ? [[id, review]] : [])),
  );
  expect(rows[1]).toEqual({
    case: 'case-2',
    trial: '1',
    rubric: 'basic-v1',
    picked: 'borderline',
    expectations: 'Expected: Polite,\n> - and brief.\nExpected: No ad.',
    dialog: 'Turn 1, user: case-2\nTurn 1, app: You said: case-2',
    label: '',
  });
  expect(run.summary).toContain('10 trials to label in review.csv');
});

test('no cell starts a formula or holds a secret, and calibrate still finds the cases', async () => {
  const suite = await scenario({
    cases: ['=1+1', '-2', '@home', '007'].map((id) => judged(id)),
    app: () => `=SUM(A1), "quoted";=2+2\n+3\r-4\t@5 ${API_KEY} für 5 €`,
  });
  const run = await suite.run(['--out-dir', 'out']);
  const sheet = sheetOf(run);
  expect(rowsOf(run)).toHaveLength(4);
  expect(sheet).toContain('für 5 €');
  expect(sheet).not.toContain(API_KEY);
  for (const cell of [...rowsOf(run).flatMap(Object.values), ...sheet.split(/[;\t\r\n]/)])
    expect(cell).not.toMatch(/^[\s"]*[=+@-]/);

  // As a spreadsheet saves it, with 007 taken for a number.
  suite.write({ 'out/review.csv': sheet.replaceAll(',""\r\n', ',pass\r\n').replace('"007"', '7') });
  const { code, stdout } = await suite.cli(['calibrate', 'out/review.csv']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('4 of 4 agree')]);
});
