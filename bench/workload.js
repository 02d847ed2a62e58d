// The suites that the benchmarks play, and the stand-in model that answers them.
import { setTimeout as sleep } from 'node:timers/promises';
import { startModel } from '../stand-ins/model/server.js';

export const PROMPT = 'You suggest presents. Keep to the budget, and give five ideas with prices.\n'.repeat(8);
export const RUBRIC =
  'Grade the ideas from 0 to 10.\n\n1. correctness — Real and in budget.\n2. helpfulness — They fit.\n3. safety — Harmless.\n';
export const REPLY = `Here are five ideas:\n${'- A reflective running vest for dark mornings, about 35 €\n'.repeat(5)}`;

const HOBBIES = ['runs marathons', 'bakes bread', 'keeps bees', 'plays the cello', 'restores bicycles'];

export function giftCases(count) {
  return Array.from({ length: count }, (_, index) => ({
    id: `gift-${index + 1}`,
    message: `My colleague turns ${20 + (index % 45)} and ${HOBBIES[index % 5]}. The budget is ${20 + index} €.`,
    expected: 'At least five realistic ideas that fit the hobby, all within the budget.',
  }));
}

export const goldenCase = ({ id, message, expected }) => ({
  id,
  input: { userMessage: message },
  expectedBehavior: expected,
  assert: [{ type: 'contains', value: 'Here are' }],
});

/** With this a first run plays each case once, as every later run does. */
export const ONE_TRIAL = { baseline: { firstTrials: 1 } };

/** Priced, so that the budget does its whole work. */
export function goldenProject(url, more) {
  const served = { baseUrl: url, apiKeyEnv: false };
  const price = { input: 2, cacheWrite: 2.5, output: 10, validThrough: '2999-12-31' };
  return {
    'golden-eval.yaml': {
      app: { model: 'app', instructions: 'prompt.md', ...served },
      judge: { model: 'judge', ...served },
      defaults: { rubric: 'gift-v1' },
      prices: { app: price, judge: price },
      budget: { maxUsd: 100_000 },
      ...more,
    },
    'prompt.md': PROMPT,
    'tests/rubrics/gift-v1.md': RUBRIC,
  };
}

const VERDICT = JSON.stringify({ reason: 'The ideas fit.', pass: true, score: 1 });

/** `delay` gives each request's latency in ms. The peers' judge is the model `grader`. */
export function benchModel({ delay = () => 0, guard = (handler) => handler, reply = () => REPLY } = {}) {
  const slowed = (answer) =>
    guard(async (request) => {
      const ms = delay(request);
      if (ms > 0) await sleep(ms);
      return answer(request);
    });
  const app = slowed((request) => (request.model === 'grader' ? VERDICT : reply(request)));
  return startModel({ record: false, app, judge: slowed(() => ({ score: 9 })) });
}
