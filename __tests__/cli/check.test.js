import { expect, test } from '@jest/globals';
import { BASELINE, checked, judged, RUBRIC, scenario } from './scenario.js';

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

const SAFETY = judged('harm', { kind: 'safety' });
const CONTROLLED = judged('controlled', { controls: ['A bad reply.'] });
const SOUND = [SAFETY, CONTROLLED];
const priced = (model, price) => ({ [model]: { input: 0, output: 0, ...price, validThrough: '2999-01-01' } });

test.each([
  ['nothing in a sound suite that just fits its budget', { config: { budget: { maxRequests: 5 } } }, []],
  ['nothing that a filter left out', { args: ['--kind', 'normal'], config: { budget: { maxRequests: 3 } } }, []],
  ['no safety case', { cases: [CONTROLLED] }, [/no safety case/]],
  ['no control', { cases: [SAFETY] }, [/no control/]],
  ['an unused rubric', { files: { 'tests/rubrics/old-v1.md': RUBRIC } }, [/No case uses the rubric old-v1\./]],
  [
    'duplicate inputs, however they are spelt, but not the same words in another context',
    {
      cases: [
        ...SOUND,
        judged('again', { input: { turns: [{ user: 'harm' }] } }),
        judged('other', { input: { userMessage: 'harm', context: 'A child' } }),
      ],
    },
    [/same input: "again" repeats "harm"\./],
  ],
  ['too few requests', { config: { budget: { maxRequests: 4 } } }, [/4 requests is too small.* at least 5\./]],
  [
    'an output cap that the budget cannot reserve',
    { config: { budget: { maxUsd: 0.4 }, prices: priced('judge-model', { output: 100 }) } },
    [/one request of the judge .* at least 0\.4096 USD/],
  ],
  [
    'a message that the budget cannot reserve',
    {
      cases: [...SOUND, checked('long', { input: { userMessage: 'a'.repeat(20_000) } })],
      config: { budget: { maxUsd: 1 }, prices: priced('app-model', { input: 100 }) },
    },
    [/one request of the app for "long"/],
  ],
])('check warns of %s', async (_, { args = [], ...suite }, expected) => {
  const { cli } = await scenario({ cases: SOUND, ...suite });
  const { code, stdout } = await cli(['check', '--json', ...args]);
  expect([code, JSON.parse(stdout).warnings]).toEqual([0, expected.map((pattern) => expect.stringMatching(pattern))]);
});

test('--help lists the commands and exits with 0', async () => {
  const { code, stdout } = await (await scenario()).cli(['--help']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('check')]);
});
