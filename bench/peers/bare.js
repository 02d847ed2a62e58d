// The floor: the requests through the SDK, and nothing else.
import { answer, cases, check, concurrency, judge } from './work.js';

const queue = cases.values();
async function worker() {
  for (const { message, expected } of queue) {
    const reply = await answer(message);
    if (!check(reply) || !(await judge(message, reply, expected))) throw new Error('A case failed.');
  }
}
await Promise.all(Array.from({ length: concurrency ?? 32 }, worker));
