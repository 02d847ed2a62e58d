// One case by hand, for the runners that leave the requests to the user: an app request, a text check, a judge request.
import { readFileSync } from 'node:fs';
import OpenAI from 'openai';

export const { url, cases, prompt, rubric, format, concurrency } = JSON.parse(readFileSync('work.json', 'utf8'));
const client = new OpenAI({ baseURL: url, apiKey: 'stand-in', maxRetries: 0 });

async function ask(model, system, user, more) {
  const input = [
    { role: 'developer', content: system },
    { role: 'user', content: user },
  ];
  return (await client.responses.create({ model, input, store: false, max_output_tokens: 4096, ...more })).output_text;
}

export const answer = (message) => ask('app', prompt, message);

export const check = (reply) => reply.includes('Here are');

export async function judge(message, reply, expected) {
  const verdict = await ask('grader', rubric, JSON.stringify({ message, reply, expected }), { text: { format } });
  return JSON.parse(verdict).score;
}
