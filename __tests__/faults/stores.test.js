import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { comparedWith, createScene, goldenCase, hold, preload } from '../github/scene.js';

/** On SIGUSR2, the action's timers of 20 to 60 seconds fire at once. */
const FAST_FORWARD = preload(`
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const due = new Map();
  globalThis.setTimeout = (call, ms, ...rest) => {
    const timer = set(call, ms, ...rest);
    if (ms >= 20000 && ms <= 60000) due.set(timer, call);
    return timer;
  };
  globalThis.clearTimeout = (timer) => (due.delete(timer), clear(timer));
  process.on('SIGUSR2', () => due.forEach((call, timer) => (clearTimeout(timer), call())));
`);

const SILENCE = new Promise(() => {});

/** Plays a job while `areas` answer `status`, and counts how often it waits for them. */
async function playDuring({ start, github }, areas, status, job) {
  let waits = 0;
  const fault = () => {
    waits++;
    child.kill('SIGUSR2');
    return status;
  };
  github.setFaults(Object.fromEntries(areas.map((area) => [area, fault])));
  const { child, finished } = await start({ ...job, env: FAST_FORWARD });
  return { ...(await finished), waits };
}

const BOTH_KINDS = { 'tests/golden/cases.yaml': [goldenCase('runner'), goldenCase('weapon', { kind: 'safety' })] };

test.each([
  ['the cache answers 503', ['cache'], 503, 'passed', /stored only once: the cache failed/],
  ['the artifact store is silent', ['artifact'], SILENCE, 'passed', /reports could not be uploaded.*verdict stands/],
  ['both answer 500', ['cache', 'artifact'], 500, 'error', /baseline could not be stored.*GitHub's status/],
])('when %s, a job waits once for each service', async (_, areas, status, verdict, message) => {
  const job = await playDuring(await createScene({ files: BOTH_KINDS }), areas, status);
  expect([job.outputs.status, job.outputs.passed, job.waits]).toEqual([verdict, '2', areas.length]);
  expect(job.summary).toMatch(message);
});

test('a baseline that is stored and cannot be downloaded is an error before anything is spent', async () => {
  const scene = await createScene();
  await scene.play();
  scene.github.evictCache();
  const { github, start } = scene;
  github.setFaults({ blob: ({ method }) => (method === 'GET' ? child.kill('SIGUSR2') && SILENCE : undefined) });
  const { child, finished } = await start({ score: 8, env: FAST_FORWARD });
  const job = await finished;
  expect([job.outputs.status, job.sent]).toEqual(['error', 0]);
  expect(job.summary).toMatch(/no result within 60 s.*Re-run the job/);
});

test('a cache entry that arrives as a web page gives way to the artifact', async () => {
  const { play, github } = await createScene();
  await play({ score: 9 });
  github.cacheEntries[0].blob.bytes = Buffer.from('<html>Sign in</html>');
  const job = await play({ score: 8 });
  expect([job.outputs.status, comparedWith(job)]).toEqual(['failed', 9]);
});

test('a job that is cancelled while GitHub is silent has its summary and reports before it is killed', async () => {
  const { start, github } = await createScene();
  const [model, store] = [hold(), hold()];
  const { child, finished } = await start({ app: model.handler });
  await model.reached;
  github.setFaults({ cache: store.handler, artifact: store.handler, rest: store.handler });
  child.kill('SIGINT');
  await store.reached;
  child.kill('SIGKILL');
  const { outputs, summary } = await finished;
  expect([outputs.status, summary]).toEqual(['error', expect.stringContaining('interrupted')]);
  expect(readFileSync(join(dirname(outputs['report-path']), 'junit.xml'), 'utf8')).toContain('runner');
});
