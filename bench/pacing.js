// Uneven and rate-limited providers. Times are the server's, from the first request to the last reply.
import { rateLimit } from '../stand-ins/model/rate-limit.js';
import { isAsked, printHead, printRow, scratch, target, timeCli } from './measure.js';
import { randomSource } from './simulated-suite.js';
import { benchModel, giftCases, goldenCase, goldenProject, ONE_TRIAL } from './workload.js';

const CONCURRENCY = 32;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Log-normal latencies around 400 ms. Some cases are slower than others in every run, and each request varies. */
async function unevenDialogs(seed) {
  const random = randomSource(seed);
  const cases = giftCases(300).map((item) => {
    const turns = Array.from({ length: random.uniform() < 0.8 ? 1 : 2 + Math.floor(random.uniform() * 9) }, () => ({
      user: item.id,
    }));
    return { ...goldenCase(item), input: { turns } };
  });
  const pace = new Map(cases.map(({ id }) => [id, Math.exp(0.4 * random.normal())]));
  let work = new Map();
  let span;
  const delay = ({ user, transcript }) => {
    const id = transcript?.[0].text ?? user;
    const ms = 400 * pace.get(id) * Math.exp(0.4 * random.normal());
    const now = performance.now();
    work.set(id, (work.get(id) ?? 0) + ms);
    span = { from: span?.from ?? now, to: Math.max(span?.to ?? 0, now + ms) };
    return ms;
  };
  const model = await benchModel({ delay });
  const project = scratch({ ...goldenProject(model.url, ONE_TRIAL), 'tests/golden/cases.jsonl': cases });
  const excess = [];
  for (let run = 0; run < 2; run++) {
    [work, span] = [new Map(), undefined];
    await timeCli(project, 'run');
    const bound = Math.max([...work.values()].reduce((sum, ms) => sum + ms) / CONCURRENCY, ...work.values());
    excess.push((span.to - span.from) / bound - 1);
  }
  await model.close();
  return excess;
}

printHead(
  '300 dialogs of 1 to 10 turns: time over the lower bound',
  'seed',
  'first run',
  'with a baseline (target 10%)',
);
for (const seed of [1, 2, 3].filter(() => isAsked({ name: 'dialogs' }))) {
  const [first, second] = await unevenDialogs(seed);
  printRow(seed, percent(first), target(percent(second), second <= 0.1));
}

const LIMITS = [
  ['300 requests a minute', { requests: 300 }, 300],
  ['1,228,800 tokens and 1,000 requests a minute', { requests: 1000, tokens: 300 * 4096 }, 300],
  ['300 requests a minute, reset all at once', { requests: 300, style: 'window' }, 300],
  ['300 requests a minute, no headers but retry-after', { requests: 300, silent: true }, 300],
];
const REQUESTS = 600;
const LATENCY_MS = 300;

// The app and the judge are two models that draw on one limit, as shards do, which is the harder case.
printHead(
  `${REQUESTS} requests against a rate limit`,
  'limit',
  'of the allowed rate (target 90%)',
  'throttled (target 5%)',
);
// They mostly wait, so they can run side by side.
const rows = LIMITS.filter(([name]) => isAsked({ name })).map(async ([name, limit, perMinute]) => {
  const { guard, counts } = rateLimit(limit);
  const model = await benchModel({ guard, delay: () => LATENCY_MS });
  const project = scratch({
    ...goldenProject(model.url, ONE_TRIAL),
    'tests/golden/cases.jsonl': giftCases(REQUESTS / 2).map(goldenCase),
  });
  const { seconds } = await timeCli(project, 'run');
  await model.close();
  // The first minute's allowance is there at the start. After a reset, concurrency limits the rest.
  const afterReset = limit.style === 'window' ? Math.ceil(perMinute / CONCURRENCY) : 1;
  const least = ((REQUESTS - perMinute) / perMinute) * 60 + (afterReset * LATENCY_MS) / 1000;
  const throttled = counts.throttled / (counts.throttled + counts.served);
  return [name, target(percent(least / seconds), least / seconds >= 0.9), target(percent(throttled), throttled < 0.05)];
});
for (const row of await Promise.all(rows)) printRow(...row);
