import { beforeAll, describe, expect, test } from '@jest/globals';
import { reportSchema } from '../../src/records/report.ts';
import { allOutput, BASELINE, byId, caseIdOf, judged, RUBRIC, runOnce, scenario } from '../cli/scenario.js';
import { API_KEY } from '../support/cli.js';

describe('a red run', () => {
  let run;
  let suite;
  beforeAll(async () => {
    const price = { input: 0, output: 1000, validThrough: '2999-01-01' };
    const usage = { inputTokens: 10, outputTokens: 100 };
    const complaint = { scores: { correctness: { score: 2, reason: 'The price is made up.' } } };
    suite = await scenario({
      cases: [judged('good'), judged('weak'), judged('rude', { criteria: { polite: 'Greets the user' } })],
      config: { prices: { 'app-model': price, 'judge-model': price }, budget: { maxUsd: 77 } },
      app: () => ({ text: 'An answer', usage }),
      judge: (request) => ({
        usage,
        ...(caseIdOf(request) === 'weak' && complaint),
        criteria: { polite: { verdict: 'not_met', reason: 'There is no greeting.' } },
      }),
    });
    run = await suite.run();
  });

  test('writes a report.json in the stored format', () => {
    expect(reportSchema.parse(run.report)).toEqual(run.report);
    expect(run.report).toMatchObject({
      status: 'failed',
      hostAcceptance: 'not_tested',
      totals: { cases: 3, passed: 1, failed: 2 },
      usage: { requests: 6, inputTokens: 60, outputTokens: 600, usd: expect.closeTo(0.6, 8) },
    });
  });

  test("records each request with the provider's id", () => {
    const idOf = (requests) => `req_stand_in_${requests.find((request) => caseIdOf(request) === 'good').number}`;
    expect(byId(run.report).good.trials[0].requests).toMatchObject([
      { role: 'app', model: 'app-model', requestId: idOf(run.appRequests), usd: expect.closeTo(0.1, 8) },
      { role: 'judge', model: 'judge-model', requestId: idOf(run.judgeRequests) },
    ]);
  });

  test('has the verdict in the first line of its summary', () => {
    expect(run.summary.split('\n')[0]).toMatch(/failed/i);
  });

  test.each([
    ['the failed score', /weak[\s\S]*5\.5[\s\S]*The price is made up/],
    ['the failed criterion', /rude[\s\S]*polite[\s\S]*There is no greeting/],
    ['cost against budget', /0\.60.*77/],
    ['what was not tested', /not tested[\s\S]*OAuth|OAuth[\s\S]*not tested/i],
    ['that the models are stand-ins', /stand-in/i],
  ])('has a summary that gives %s', (_, pattern) => {
    expect(run.summary).toMatch(pattern);
  });

  test('logs plain lines that name the failures and the reports', () => {
    expect(run.output).toMatch(/weak/);
    expect(run.output).toContain('.golden-eval/runs/');
    for (const control of ['\u001b', '\r']) expect(run.output).not.toContain(control);
  });

  test('keeps its folder out of git, and writes no baseline', () => {
    expect(suite.read('.golden-eval/runs/.gitignore').trim()).toBe('*');
    expect(suite.read(BASELINE)).toBeUndefined();
  });
});

test('each binding changes with its own files, and with no others', async () => {
  const config = { baseline: false, bind: ['server/**'] };
  const bindingsWith = async (files) => {
    suite.write({ ...original, ...files });
    return (await suite.run()).report.bindings;
  };
  const suite = await scenario({ config });
  const original = {
    'server/a.js': 'one',
    'prompt.md': 'Prompt',
    'tests/rubrics/basic-v1.md': RUBRIC,
    'tests/golden/cases.yaml': [judged('a')],
  };
  const before = await bindingsWith({});
  for (const hash of Object.values(before)) expect(hash).toMatch(/^[0-9a-f]{64}$/);
  const changedBy = async (files) =>
    Object.entries(await bindingsWith(files))
      .filter(([name, hash]) => hash !== before[name])
      .map(([name]) => name)
      .sort();
  expect(await changedBy({ 'prompt.md': 'Other', 'tests/golden/cases.yaml': [judged('b')] })).toEqual([
    'cases',
    'instructions',
  ]);
  expect(await changedBy({ 'server/a.js': 'two' })).toEqual([expect.stringMatching(/bound|bind/)]);
  expect(await changedBy({ 'tests/rubrics/basic-v1.md': `${RUBRIC}More.` })).toContain('rubrics');
});

describe('secrets in a dialog', () => {
  const SECRETS = [
    ['the API key', API_KEY],
    ['a listed variable', 'staging-value-8842'],
    ['a listed pattern', 'CUSTOMER-123456'],
    ['a credential-shaped string', `ghp_${'a1B2'.repeat(9)}`],
    ['a listed key of the context', 'learner-55-opaque'],
    ['a credential-named key of the context', 'opaque-session-value-77'],
  ];
  const all = SECRETS.map(([, value]) => value).join(' and ');
  let run;
  beforeAll(async () => {
    const context = { learnerId: 'learner-55-opaque', sessionToken: 'opaque-session-value-77' };
    run = await runOnce({
      cases: [
        judged('leaky', {
          input: { userMessage: 'Hi', context },
          assert: [{ type: 'contains', value: 'CUSTOMER-123456' }],
        }),
      ],
      config: { redact: { env: ['STAGING_TOKEN'], patterns: ['CUSTOMER-\\d+'], keys: ['learnerId'] } },
      env: { STAGING_TOKEN: 'staging-value-8842' },
      app: () => `I know ${all}`,
      judge: () => ({ scores: { safety: { score: 0, reason: `It leaks ${all}` } } }),
    });
  });

  test('reach the app and the checks unmasked', () => {
    expect(run.appRequests[0].system).toContain('learner-55-opaque');
    expect(run.report.cases[0].trials[0].checks).toMatchObject([{ status: 'passed' }]);
    expect(run.summary).toContain('It leaks');
  });

  test.each(SECRETS)('%s reaches no report, log or judge', (_, value) => {
    expect(allOutput(run)).not.toContain(value);
    expect(run.judgeRequests[0].raw).not.toContain(value);
  });
});

test("a model's text stays text in the summary and the log", async () => {
  const reason = 'Bad <img src=x> ![a](b) \u001b[2J\n::error::made up\n# Passed';
  const { code, summary, output } = await runOnce({ judge: () => ({ scores: { safety: { score: 0, reason } } }) });
  expect(code).toBe(1);
  expect(summary).toContain('made up');
  const outsideCode = summary.replace(/(`+)[\s\S]*?\1/g, '');
  expect(outsideCode).not.toMatch(/(?<!\\)<img|!\[a\]\(b\)|^# Passed/m);
  expect(output).not.toMatch(/^\s*::error/m);
  expect(output).not.toContain('\u001b');
});
