import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { agreementOf } from '../../src/calibrate/agreement.js';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';

/** In a folder without a config, and without a key. */
const calibrate = (files, ...args) =>
  runCli(createProject(files), ['calibrate', ...Object.keys(files), ...args], {
    env: { OPENAI_EVAL_API_KEY: undefined },
  });

const pairs = (counts) =>
  Object.entries(counts).flatMap(([both, count]) => {
    const [label, judge] = both.split(' ');
    return Array(count).fill({ label, judge });
  });
const numbered = (rows) => rows.map((row, index) => ({ case: `case-${index}`, ...row }));

// They agree on 70%, and would on 50% by chance: kappa is (0.7 − 0.5) / (1 − 0.5).
const KAPPA_04 = { 'pass pass': 20, 'pass fail': 5, 'fail pass': 10, 'fail fail': 15 };

test.each([
  [KAPPA_04, 0.4],
  [{ 'pass pass': 1, 'fail fail': 3 }, 1],
  [{ 'pass fail': 2, 'fail pass': 2 }, -1],
  [{ 'pass pass': 19, 'fail pass': 1 }, 0],
  [{ 'fail fail': 3 }, null],
  [{ 'fail error': 3 }, null],
])('the kappa of %j is %s', (counts, kappa) => {
  expect(agreementOf(pairs(counts)).kappa).toBe(kappa);
});

test('it reports each rubric and all together, from CSV as spreadsheets save it, JSON and JSON Lines', async () => {
  const { code, stdout } = await calibrate(
    {
      'a.csv':
        '\ufeffsep=;\r\nID;Note;Judge;Label;Rubric\r\nx;"two;\r\nlines";PASSED; Yes ;b-v1\r\ny;;fail;;b-v1\r\n;;;;\r\n',
      'b.json': [
        { id: 7, trial: 2, label: false, judge: 0, rubric: 'b-v1' },
        { id: 8, label: null },
      ],
      'c.jsonl': numbered(pairs(KAPPA_04)).map((row) => ({ ...row, rubric: 'a-v1' })),
    },
    '--json',
  );
  const result = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(result).toMatchObject({
    unlabelled: 2,
    overall: { labelled: 52, agreed: 37, falsePasses: 10, falseFails: 5 },
  });
  expect(result.rubrics).toMatchObject([
    { rubric: 'a-v1', agreement: 0.7, kappa: 0.4, falsePasses: 10, falseFails: 5 },
    { rubric: 'b-v1', agreement: 1, kappa: 1 },
  ]);
  expect(result.disagreements.map(({ judge }) => judge)).toEqual([...Array(10).fill('pass'), ...Array(5).fill('fail')]);
});

test.each([
  [KAPPA_04, '0.4', 0, '35 of 50 agree (70.0%), kappa 0.400, 10 false passes, 5 false fails'],
  [KAPPA_04, '0.41', 1, 'Kappa is 0.4, below 0.41.'],
  [{ 'pass pass': 5 }, '-1', 1, 'kappa undefined (one class only)'],
  [{ 'pass pass': 1, 'fail fail': 1, 'fail error': 2 }, '0.5', 3, '2 of 4 agree (50.0%)'],
  [KAPPA_04, '70', 2, 'from -1 to 1'],
])('%j with --min-kappa %s exits with %i', async (counts, least, code, message) => {
  const result = await calibrate({ 'labels.jsonl': numbered(pairs(counts)) }, '--min-kappa', least);
  expect([result.code, result.output]).toEqual([code, expect.stringContaining(message)]);
});

const OTHER = { 'other.csv': 'key,person,model\na,helps,helps\nb,refuses,hedges\nc,hedges,helps\n' };
const COLUMNS = ['--case-column', 'key', '--label-column', 'person', '--judge-column', 'model'];

test('options name other columns and the value that means pass', async () => {
  const { stdout } = await calibrate(OTHER, ...COLUMNS, '--pass-value', 'helps');
  expect(stdout).toContain('2 of 3 agree (66.7%), kappa 0.400, 1 false pass, 0 false fails');
});

test.each([
  ['a pass value that no row has', OTHER, [...COLUMNS, '--pass-value', 'help'], /other\.csv:1: .*Did you mean "helps"/],
  ['a sheet that nobody has labelled', { 'a.csv': 'case,judge,label\na,pass,\n' }, [], /a\.csv:1: no row has a label/],
  ['a folder that holds no run', OTHER, ['--from', '.'], /has no report\.json/],
])('%s is refused', async (_, files, args, message) => {
  const { code, stderr } = await calibrate(files, ...args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('all bad input is refused at once, as file:line', async () => {
  const { code, stdout, stderr } = await calibrate({
    'a.csv':
      'case,trial,judge,label\n"two\nlines",1,pass,pass\nb,1,pass,maybe\nc,x,pass,pass\n,1,pass,pass\nd,1,,pass\ne,1,pass,pass\ne,1,pass,fail\n',
    'b.csv': 'case,lable\na,pass\n',
    'c.csv': 'case,judge,label\na,b,pass,pass\n',
    'd.jsonl': '{"case": "a", "label": "pass"}\n{"case"\n',
    'e.json': '[\n  {"case": "a", "judge": "pass", "label": "pass"},\n  {"case": "b", "judge": 7, "label": "pass"}\n]',
  });
  expect([code, stdout]).toEqual([2, '']);
  for (const problem of [
    'a.csv:4: the label "maybe" is neither pass nor fail',
    'a.csv:5: the trial "x"',
    'a.csv:6: this label names no case',
    'a.csv:7: there is no verdict of the judge for "d"',
    'a.csv:9: trial 1 of "e" has a label already',
    'b.csv:1: there is no column "label". Did you mean "lable"?',
    'c.csv:2: this row has more cells',
    'd.jsonl:2: not valid JSON',
    'e.json:3: the judge "7"',
  ])
    expect(stderr).toContain(problem);
});

test('a label stays text in a log, and the model client is not loaded', async () => {
  const project = createProject({
    'labels.jsonl': [{ case: 'a\n::error::b ##[error]c', label: 'fail', judge: 'pass' }],
    'watch.mjs': "(await import('node:module')).register('./hooks.mjs', import.meta.url);",
    'hooks.mjs': `import { appendFileSync } from 'node:fs';
      export async function load(url, context, next) {
        const loaded = await next(url, context);
        appendFileSync('loaded.txt', String(loaded.source ?? ''));
        return loaded;
      }`,
  });
  const { stdout } = await runCli(project, ['calibrate', 'labels.jsonl'], {
    env: { NODE_OPTIONS: '--import ./watch.mjs' },
  });
  expect(stdout).toContain('1 false pass');
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
  const loaded = readFileSync(join(project, 'loaded.txt'), 'utf8');
  expect([loaded.includes('--min-kappa'), loaded.includes('X-Stainless')]).toEqual([true, false]);
});
