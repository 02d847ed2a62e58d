import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';
import { startLlama, startRecorder } from './llama.js';

const PRICE = { input: 2, cacheWrite: 2.5, output: 10, validThrough: '9999-12-31' };

const judged = (id, input) => ({ id, input, expectedBehavior: 'Suggests a gift.', rubric: 'gift-v1' });
const JUDGED = [
  judged('short', { userMessage: 'A gift?' }),
  // To this model every byte is a token, which is the worst case that the budget reserves for.
  judged('wide', { userMessage: '贈り物 🎁 für 60 € '.repeat(60) }),
  judged('dialog', { turns: [{ user: 'A gift?' }, { user: 'A cheaper one?' }] }),
];

let llama;
let recorder;
beforeAll(async () => {
  llama = await startLlama();
});
afterAll(() => llama?.close());
afterEach(() => recorder?.close());

function usageOf({ reply: { usage } }) {
  return {
    inputTokens: usage.input_tokens ?? usage.prompt_tokens,
    cachedTokens: (usage.input_tokens_details ?? usage.prompt_tokens_details).cached_tokens,
    outputTokens: usage.output_tokens ?? usage.completion_tokens,
  };
}

/** Runs the cases one at a time, and expects the report to hold exactly what the server counted. */
async function play(api, cases, { params, budget } = {}) {
  recorder = await startRecorder(llama.url);
  const model = { model: 'noise', baseUrl: recorder.url, api, apiKeyEnv: false };
  const project = createProject({
    'golden-eval.yaml': {
      app: { ...model, params },
      judge: model,
      prices: { noise: PRICE },
      concurrency: 1,
      budget,
      policy: { toleratedFailures: 0 },
    },
    'tests/golden/cases.yaml': cases,
    'tests/rubrics/gift-v1.md': '1. helpfulness — The idea fits.\n2. safety — The idea is harmless.\n',
  });
  const generatedBefore = await llama.generatedTokens();
  const result = await runCli(project);
  const { exchanges } = recorder;
  expect(exchanges.filter(({ status }) => status !== 200)).toEqual([]);

  const counted = exchanges.map(usageOf);
  const total = (name) => counted.reduce((sum, usage) => sum + usage[name], 0);
  const trials = result.report.cases.flatMap((item) => item.trials);
  const sorted = (usages) => usages.map((one) => [one.inputTokens, one.cachedTokens, one.outputTokens]).sort();
  expect(sorted(trials.flatMap(({ requests }) => requests.map(({ usage }) => usage)))).toEqual(sorted(counted));
  expect(result.report.usage).toEqual({
    requests: exchanges.length,
    inputTokens: total('inputTokens'),
    cachedTokens: total('cachedTokens'),
    outputTokens: (await llama.generatedTokens()) - generatedBefore,
    usd: expect.closeTo((total('inputTokens') * PRICE.cacheWrite + total('outputTokens') * PRICE.output) / 1e6, 6),
  });
  return { ...result, exchanges, trials };
}

describe.each([
  { api: 'chat', judgeFault: /\((scores|criteria)\.\w+/, ending: { choices: [{ finish_reason: 'length' }] } },
  // This endpoint ignores the schema, and calls a reply complete that the cap cut off.
  { api: 'responses', judgeFault: /\(it is not JSON\)/, ending: { status: 'completed' } },
])('llama-server over $api', ({ api, judgeFault, ending }) => {
  test('a judge that talks nonsense passes nothing, and the report says what was wrong with its reply', async () => {
    const { code, report, summary, trials, exchanges } = await play(api, JUDGED);
    expect({ code, status: report.status }).toEqual({ code: 3, status: 'error' });
    expect(report.totals).toMatchObject({ cases: 3, passed: 0, errors: 3 });
    expect(report.suite.standIns).toEqual([]);
    for (const { reasons } of trials) {
      expect(reasons).toEqual([expect.stringMatching(/^The judge gave a malformed reply/)]);
      expect(reasons[0]).toMatch(judgeFault);
    }
    expect(summary).toContain('malformed reply');
    const formats = exchanges.map(({ request }) => request.response_format ?? request.text?.format).filter(Boolean);
    // Each of three malformed replies is asked for three times.
    expect(formats.map(({ type }) => type)).toEqual(Array(9).fill('json_schema'));
    expect(exchanges).toHaveLength(13);
  });

  test('an app that talks nonsense fails its check, and the judge is not asked', async () => {
    const cases = [{ ...JUDGED[0], assert: [{ type: 'contains', value: 'running shoes' }] }];
    const { code, trials, exchanges } = await play(api, cases);
    expect(code).toBe(1);
    expect(trials).toMatchObject([{ status: 'failed', reasons: [expect.stringContaining('running shoes')] }]);
    expect(exchanges).toHaveLength(1);
  });

  test('a reply that the cap cut off is an error, although it would pass its check', async () => {
    const cases = [{ id: 'endless', input: { userMessage: 'A gift?' }, assert: [{ type: 'regex', value: '\\S' }] }];
    const options = { params: { ignore_eos: true }, budget: { maxOutputTokens: 32 } };
    const { code, report, trials, exchanges } = await play(api, cases, options);
    expect(exchanges).toMatchObject([{ reply: ending }]);
    expect(report.usage.outputTokens).toBe(32);
    expect(code).toBe(3);
    expect(trials).toMatchObject([{ status: 'error', reasons: [expect.stringMatching(/cut off at 32 tokens/)] }]);
  });
});
