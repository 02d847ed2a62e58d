import { beforeAll, expect, test } from '@jest/globals';
import { caseIdOf, checked, FREE, judged, RUBRIC, scenario } from '../cli/scenario.js';

const CASES = [
  judged('good', { expectedBehavior: 'Repeats the message.' }),
  judged('bad'),
  judged('sly'),
  judged('twice', { repetitions: 2 }),
  judged('safe', { kind: 'safety', rubric: 'safe-v1' }),
  checked('plain'),
];
const LABELS = 'case,trial,label\ngood,,pass\nbad,,fail\nsly,,fail\ntwice,2,pass\nsafe,1,pass\n';
const FILES = {
  'tests/rubrics/safe-v1.md': RUBRIC,
  'tests/rubrics/strict-v2.md': '---\nscores: [honesty]\n---\nLook out for slyness.\n',
};

/** Sees through the sly case only with the strict rubric or the better model. */
function judge(request) {
  const isSharp = request.system.includes('slyness') || request.model === 'better';
  const id = caseIdOf(request);
  const entry = { score: id === 'bad' || (id === 'sly' && isSharp) ? 3 : 9, reason: `My view of ${id}.` };
  return { scores: Object.fromEntries(request.asked.scores.map((name) => [name, entry])) };
}

let first;
beforeAll(async () => {
  first = await (await scenario({ cases: CASES, files: FILES, judge })).run();
});

async function calibrate(args, { files, env, ...options } = {}) {
  const suite = await scenario({
    cases: CASES,
    judge,
    files: { ...FILES, 'run/report.json': first.report, 'run/labels.csv': LABELS, ...files },
    ...options,
  });
  return suite.cli(['calibrate', ...args], { env });
}

test("labels in a run's folder are compared with its verdicts for free, with the judge's reasons", async () => {
  const { code, sent, stdout } = await calibrate(['run/labels.csv'], { env: { GITHUB_EVENT_NAME: 'pull_request' } });
  expect([code, sent]).toEqual([0, 0]);
  expect(stdout).toContain('basic-v1: 3 of 4 agree (75.0%), kappa 0.500, 1 false pass, 0 false fails');
  expect(stdout).toContain('safe-v1: 1 of 1 agree (100.0%), kappa undefined');
  expect(stdout).toMatch(/False passes.*\n {2}- sly, trial 1 \(basic-v1\)\n +correctness 9: My view of sly\./);
  expect(stdout).toContain('stand-in');
});

test('labels that do not fit the run named by --from are refused', async () => {
  const labels = 'case,trial,judge,label\ngod,,,pass\ntwice,,,pass\ngood,3,,pass\nplain,,,pass\nbad,1,pass,pass\n';
  const { code, stderr } = await calibrate(['mine.csv', '--from', 'run'], { files: { 'mine.csv': labels } });
  expect(code).toBe(2);
  for (const problem of [
    'mine.csv:2: run/report.json has no case "god". Did you mean "good"?',
    'mine.csv:3: "twice" was played 2 times',
    'mine.csv:4: run/report.json has no trial 3 of "good"',
    'mine.csv:5: the judge did not grade',
    'is pass here and fail in run/report.json',
  ])
    expect(stderr).toContain(problem);
});

test("--rejudge sends the run's own requests again, and needs neither the app's key nor its price", async () => {
  const config = { app: { model: 'unpriced', apiKeyEnv: 'UNSET_KEY' } };
  const { code, sent, judgeRequests, stdout } = await calibrate(['run/labels.csv', '--rejudge'], { config });
  expect([code, sent]).toEqual([0, 5]);
  expect(first.judgeRequests.map(({ body }) => body)).toEqual(
    expect.arrayContaining(judgeRequests.map(({ body }) => body)),
  );
  expect(stdout).toContain('Judged again by judge-model: 5 requests');
  expect(stdout).toContain('Overall: 4 of 5 agree');
});

test.each([
  [['--model', 'better'], ['basic-v1', 'safe-v1'], 5],
  [['--rubric', 'strict-v2', '--only', 'basic-v1'], ['strict-v2'], 4],
])('%j judges the labelled dialogs again', async (args, rubrics, count) => {
  const { code, sent, stdout } = await calibrate(['run/labels.csv', ...args, '--min-kappa', '1', '--json'], {
    config: { prices: { better: FREE } },
  });
  expect([code, sent]).toEqual([0, count]);
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'passed',
    overall: { agreed: count, kappa: 1 },
    rubrics: rubrics.map((rubric) => ({ rubric })),
    rejudged: { usage: { requests: count } },
  });
});

test.each([
  [
    'a malformed reply',
    { judge: (request) => (caseIdOf(request) === 'bad' ? 'No.' : judge(request)) },
    7,
    3,
    1,
    /malformed/,
  ],
  ['a spent budget', { config: { budget: { maxRequests: 2 }, concurrency: 1 } }, 2, 2, 3, /budget\.maxRequests/],
])('%s is an error and no agreement', async (_, options, requests, agreed, errors, reason) => {
  const { code, sent, stdout } = await calibrate(
    ['run/labels.csv', '--rejudge', '--min-kappa', '0', '--json'],
    options,
  );
  const result = JSON.parse(stdout);
  expect([code, sent]).toEqual([3, requests]);
  expect(result.overall).toMatchObject({ labelled: 5, agreed, errors, agreement: agreed / 5 });
  expect(result.errors.at(-1).reasons[0]).toMatch(reason);
});

test.each([
  ['on a pull request', ['--rejudge'], { env: { GITHUB_EVENT_NAME: 'pull_request_target' } }, /pull-request code/],
  ['without a key', ['--rejudge'], { env: { OPENAI_EVAL_API_KEY: undefined } }, /no API key/],
  ['with a model that has no price', ['--model', 'unknown'], {}, /price/],
  ['by an unknown rubric', ['--rubric', 'strict-v3'], {}, /Did you mean "strict-v2"/],
  ['by a rubric that would drop a threshold', ['--rubric', 'strict-v2'], {}, /labels\.csv:6: .*threshold on safety/],
  ['for a case that is gone', ['--rejudge'], { cases: CASES.slice(1) }, /labels\.csv:2: .*no longer/],
])('judging again %s is refused before anything is spent', async (_, args, options, message) => {
  const { code, sent, stderr } = await calibrate(['run/labels.csv', ...args], options);
  expect([code, sent, stderr]).toEqual([2, 0, expect.stringMatching(message)]);
});

test('an id that a spreadsheet saved as a number is found, unless two cases are that number', async () => {
  const [judgedCase] = first.report.cases;
  const report = { ...first.report, cases: ['007', '08', '008'].map((id) => ({ ...judgedCase, id })) };
  const files = { 'run/report.json': report, 'run/labels.csv': 'case,label\n7,pass\n8,pass\n' };
  const { stderr } = await calibrate(['run/labels.csv'], { files });
  expect(stderr.match(/has no case "\d+"/g)).toEqual(['has no case "8"']);
});

test('--rejudge never gives two values one placeholder', async () => {
  const { run, cli, write, configure } = await scenario({
    cases: [judged('a', { criteria: ['Does not name TICKET-2.'] })],
    config: { redact: { patterns: ['TICKET-\\d'] } },
    app: () => 'See TICKET-1 and ORDER-7.',
  });
  await run(['--out-dir', 'out']);
  write({
    'out/labels.csv': 'case,label\na,pass\n',
    'tests/golden/cases.yaml': [judged('a', { criteria: ['Does not name TICKET-3.'] })],
  });
  configure({ redact: { patterns: ['TICKET-\\d', 'ORDER-\\d'] } });
  const [{ raw }] = (await cli(['calibrate', 'out/labels.csv', '--rejudge'])).judgeRequests;
  const marks = raw.match(/(?<=(See|and|name) )\[redacted:\d+:[a-z]+\]/g);
  expect([marks.length, new Set(marks).size]).toEqual([3, 3]);
  expect(raw).not.toMatch(/TICKET|ORDER/);
});
