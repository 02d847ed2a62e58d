import { expect, test } from '@jest/globals';
import { BASELINE, checked, judged, scenario } from './scenario.js';

test('check is free, needs no key, and prints the plan and the scores it found', async () => {
  const price = { input: 0, output: 1000, validThrough: '2999-01-01' };
  const { cli, read } = await scenario({
    cases: [
      judged('two-turns', { input: { turns: [{ user: 'a' }, { user: 'b' }] }, rubric: 'listed-v1' }),
      checked('plain'),
    ],
    config: { repetitions: 3, budget: { maxOutputTokens: 100 }, prices: { 'app-model': price, 'judge-model': price } },
    files: { 'tests/rubrics/listed-v1.md': 'Grade it.\n\n1. wit — Is it funny?\n2. brevity — Is it short?\n' },
  });
  const env = { OPENAI_EVAL_API_KEY: undefined, GITHUB_EVENT_NAME: 'pull_request' };
  const { code, sent, stdout } = await cli(['check'], { env });
  expect([code, sent, read(BASELINE)]).toEqual([0, 0, undefined]);
  // Three times (two turns and a judgement, plus one turn), at 0.10 USD each.
  for (const fact of [/2 cases/, /6 trials/, /12 requests/, /1\.20/, /listed-v1.*wit, brevity/])
    expect(stdout).toMatch(fact);
  expect(stdout).not.toMatch(/^\W*passed/im);
});

test('check refuses a negated check on an argument that the tool does not take', async () => {
  const inputSchema = { type: 'object', properties: { amount: { type: 'number' } } };
  const tools = [
    { name: 'pay', inputSchema, result: {} },
    { name: 'note', inputSchema: { ...inputSchema, additionalProperties: true }, result: {} },
  ];
  const never = (name, args) => [{ type: 'not-tool-used', name, args }];
  const { cli } = await scenario({
    config: { app: { tools } },
    cases: [
      checked('right', { assert: never('pay', { amount: 5 }) }),
      checked('open', { assert: never('note', { x: 5 }) }),
    ],
    files: { 'tests/golden/wrong.yaml': checked('wrong', { assert: never('pay', { amuont: 5 }) }) },
  });
  const { code, sent, output } = await cli(['check']);
  expect([code, sent]).toEqual([2, 0]);
  expect(output).toMatch(/wrong\.yaml:\d+: pay takes no argument "amuont"\. Did you mean "amount"\?/);
  expect(output).not.toContain('cases.yaml');
});

test.each([
  [['--help'], 0, /check/],
  [['rnu'], 2, /run/],
])('golden-eval %j exits with %i', async (args, code, message) => {
  const result = await (await scenario()).cli(args);
  expect([result.code, result.sent]).toEqual([code, 0]);
  expect(result.output).toMatch(message);
});
