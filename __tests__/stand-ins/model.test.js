import { afterEach, describe, expect, test } from '@jest/globals';
import OpenAI from 'openai';
import { apiError, startModel } from '../../stand-ins/model/server.js';

let model;
afterEach(() => model.close());

async function clientFor(handlers, apiKey = 'right') {
  model = await startModel({ apiKey: 'right', ...handlers });
  return new OpenAI({ baseURL: model.url, apiKey, maxRetries: 0, fetch });
}

const user = { role: 'user', content: 'Hello' };
const ask = { model: 'm', input: [user] };
const chat = { model: 'm', messages: [user] };
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const format = (schema, name = 'reply') => ({ text: { format: { type: 'json_schema', name, strict: true, schema } } });
const call = { type: 'function_call', call_id: 'call_a', name: 'look', arguments: '{}' };
const chatCall = {
  role: 'assistant',
  tool_calls: [{ id: 'call_a', type: 'function', function: { name: 'look', arguments: '{}' } }],
};

describe('refuses what the real API refuses', () => {
  test.each([
    ['an unknown parameter', { max_tokens: 100 }, /max_tokens/],
    ['a cap below 16', { max_output_tokens: 15 }, /16/],
    ['temperature with reasoning', { temperature: 0, reasoning: { effort: 'low' } }, /temperature/],
    ['a dot in a tool name', { tools: [{ type: 'function', name: 'a.b' }] }, /name/],
    ['an orphan call id', { input: [user, { type: 'function_call_output', call_id: 'call_b', output: '' }] }, /call_b/],
    ['an unanswered call', { input: [user, call] }, /call_a/],
    [
      'input text in an assistant message',
      { input: [{ role: 'assistant', content: [{ type: 'input_text', text: 'x' }] }] },
      /output_text/,
    ],
    ['a strict schema whose root is a list', format({ type: 'array', items: { type: 'string' } }), /root/],
    [
      'a strict schema with an optional field',
      format({ ...object({ a: { type: 'string' } }), required: [] }),
      /required/,
    ],
    [
      'a strict schema with an open object',
      format(object({ a: { type: 'object', properties: {} } })),
      /additionalProperties/,
    ],
    ['a strict schema with allOf', format(object({ a: { allOf: [] } })), /allOf/],
  ])('Responses: %s', async (_, change, message) => {
    const client = await clientFor({ app: () => 'Hi' });
    await expect(client.responses.create({ ...ask, ...change })).rejects.toThrow(message);
    expect(model.unexpected).toMatchObject([{ status: 400 }]);
  });

  test.each([
    ['an unknown parameter', { max_output_tokens: 100 }, /max_output_tokens/],
    ['a tool name of 65 characters', { tools: [{ type: 'function', function: { name: 'a'.repeat(65) } }] }, /64/],
    ['an unanswered call', { messages: [user, chatCall, user] }, /call_a/],
    ['temperature with reasoning', { temperature: 0, reasoning_effort: 'low' }, /temperature/],
  ])('Chat: %s', async (_, change, message) => {
    const client = await clientFor({ app: () => 'Hi' });
    await expect(client.chat.completions.create({ ...chat, ...change })).rejects.toThrow(message);
    expect(model.unexpected).toMatchObject([{ status: 400 }]);
  });

  test('a wrong key', async () => {
    const client = await clientFor({ app: () => 'Hi' }, 'wrong');
    await expect(client.responses.create(ask)).rejects.toMatchObject({ status: 401, code: 'invalid_api_key' });
  });
});

const toolLoop = ({ toolResults }) =>
  toolResults.length > 0
    ? toolResults.map(({ name, value }) => `${name}=${value.n}`).join(' ')
    : { reasoning: true, commentary: 'One moment.', toolCalls: [{ name: 'a', args: { x: 1 } }, { name: 'b' }] };

test('a Responses tool loop goes on only with its reasoning item', async () => {
  const client = await clientFor({ app: toolLoop });
  const { output } = await client.responses.create(ask);
  expect(output.map((item) => item.phase ?? item.type)).toEqual([
    'reasoning',
    'commentary',
    'function_call',
    'function_call',
  ]);
  const results = output
    .slice(2)
    .map(({ call_id }, n) => ({ type: 'function_call_output', call_id, output: JSON.stringify({ n }) }));
  const replay = (items) => client.responses.create({ ...ask, input: [user, ...items, ...results] });
  expect((await replay(output)).output_text).toBe('a=0 b=1');
  await expect(replay(output.slice(1))).rejects.toThrow(/reasoning item/);
});

test('the same handler plays a Chat tool loop', async () => {
  const client = await clientFor({ app: toolLoop });
  const [{ message }] = (await client.chat.completions.create(chat)).choices;
  const results = message.tool_calls.map(({ id }, n) => ({
    role: 'tool',
    tool_call_id: id,
    content: JSON.stringify({ n }),
  }));
  const { choices } = await client.chat.completions.create({ ...chat, messages: [user, message, ...results] });
  expect(choices[0].message.content).toBe('a=0 b=1');
});

test('a reply longer than the cap is cut off and billed at the cap', async () => {
  const client = await clientFor({ app: () => 'word '.repeat(100) });
  expect(await client.responses.create({ ...ask, max_output_tokens: 16 })).toMatchObject({
    status: 'incomplete',
    incomplete_details: { reason: 'max_output_tokens' },
    usage: { output_tokens: 16 },
  });
});

test('the schema name picks the judge or the simulator, and the shorthand fills the reply', async () => {
  const client = await clientFor({
    judge: () => ({ score: 8, scores: { b: 3 }, criteria: { d: false } }),
    simulator: () => ({ message: 'Hm' }),
  });
  const reply = async (...args) =>
    JSON.parse((await client.responses.create({ ...ask, ...format(...args) })).output_text);
  const entry = object({});
  const schema = object({ scores: object({ a: entry, b: entry }), criteria: object({ c: entry, d: entry }) });
  expect(await reply(schema, 'judgement')).toMatchObject({
    scores: { a: { score: 8, verdict: 'scored', turns: [1] }, b: { score: 3 } },
    criteria: { c: { verdict: 'met' }, d: { verdict: 'not_met' } },
  });
  expect(await reply(entry, 'simulated_user')).toEqual({ message: 'Hm', done: false });
});

test('a call with no handler is refused and listed as unexpected', async () => {
  const client = await clientFor({});
  await expect(client.responses.create(ask)).rejects.toThrow(/no answer/);
  expect(model.unexpected).toHaveLength(1);
});

test('even a scripted fault has a request id and the stand-in label', async () => {
  const client = await clientFor({ app: () => apiError(503), record: false });
  const error = await client.responses.create(ask).catch((thrown) => thrown);
  expect(error).toMatchObject({ status: 503, requestID: 'req_stand_in_1' });
  expect(error.headers.get('x-golden-eval-stand-in')).toBe('true');
  expect(model).toMatchObject({ requests: [], unexpected: [], received: 1 });
});
