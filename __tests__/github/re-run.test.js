import { expect, test } from '@jest/globals';
import { serverFault } from '../cli/scenario.js';
import { createScene, goldenCase, hold } from './scene.js';

const twoCases = () =>
  createScene({
    files: { 'tests/golden/cases.yaml': [goldenCase('runner'), goldenCase('reader')] },
    config: () => ({ concurrency: 1 }),
  });
const onSecondCase = (answer) => (request) => (request.user.includes('reader') ? answer() : 'A scarf.');
const outage = onSecondCase(() => serverFault());
const outcome = ({ outputs, sent }) => [outputs.status, sent];

test('a re-run takes the artifact, and plays only what has no verdict', async () => {
  const { play, github, artifacts } = await twoCases();
  const after = await play({ app: outage });
  github.evictCache();
  const job = await play({ after, attempt: 2 });
  expect([outcome(after), outcome(job), job.report.usage.requests]).toEqual([['error', 5], ['passed', 2], 7]);
  expect(job.summary).toMatch(/resumed.*had an error before: reader/);
  expect([artifacts(/attempt-\d$/).length, artifacts(/baseline/).length]).toEqual([2, 1]);

  github.hideArtifacts({ runId: after.run.id });
  expect(outcome(await play({ after, attempt: 3 }))).toEqual(['passed', 0]);
});

test('"Re-run all jobs" finds a failure in the cache, and is an error while it cannot look there', async () => {
  const { play, github } = await createScene();
  const after = await play({ score: 3 });
  github.hideArtifacts({ runId: after.run.id });
  github.setFaults({ cache: 403 });
  const blind = await play({ after, attempt: 2 });
  expect([outcome(blind), blind.summary]).toEqual([['error', 0], expect.stringContaining('Re-run the job later')]);
  github.setFaults();
  expect(outcome(await play({ after, attempt: 3 }))).toEqual(['failed', 0]);
});

test('a failure is not played again because the requests for it were throttled', async () => {
  const { play, github } = await createScene();
  const after = await play({ score: 3 });
  github.hideArtifacts({ runId: after.run.id });
  github.setFaults({ cache: ({ body }) => body.key.includes('journal') && 429 });
  expect(outcome(await play({ after, attempt: 2 }))).toEqual(['error', 0]);
});

test("an older attempt's artifact does not stand in for a cache entry that cannot be restored", async () => {
  const { play, github } = await createScene();
  const after = await play({ app: () => serverFault() });
  github.setFaults({ artifact: 403 });
  expect(outcome(await play({ after, attempt: 2, score: 3 }))).toEqual(['failed', 2]);
  github.setFaults({ cache: 403 });
  expect(outcome(await play({ after, attempt: 3 }))).toEqual(['error', 0]);
});

test('a re-run with a higher max-usd finishes a run that spent its budget, and pays for nothing twice', async () => {
  const { play } = await createScene({
    config: () => ({
      prices: { m: { input: 0, output: 1000, validThrough: '2999-12-31' } },
      budget: { maxUsd: 1.5, maxOutputTokens: 1000 },
    }),
  });
  const app = () => ({ text: 'A scarf.', usage: { outputTokens: 900 } });
  const after = await play({ app });
  expect([outcome(after), after.summary]).toEqual([['error', 1], expect.stringContaining('max-usd')]);
  expect(outcome(await play({ after, attempt: 2 }))).toEqual(['error', 0]);
  const job = await play({ after, attempt: 3, inputs: { 'max-usd': '2.50' } });
  expect([outcome(job), job.report.usage.requests, job.report.suite.budget.maxUsd]).toEqual([['passed', 1], 2, 2.5]);
});

test.each(['ten', '-1', '1,5'])('max-usd: %s is refused before anything is spent', async (amount) => {
  const job = await (await createScene()).play({ inputs: { 'max-usd': amount } });
  expect([outcome(job), job.log]).toEqual([['blocked', 0], expect.stringMatching(/max-usd.*US dollars/)]);
});

test('a job that was cancelled is resumed', async () => {
  const { play, start } = await twoCases();
  const held = hold();
  const { child, finished } = await start({ app: onSecondCase(held.handler) });
  await held.reached;
  child.kill('SIGTERM');
  expect(outcome(await play({ after: await finished, attempt: 2 }))).toEqual(['passed', 2]);
});

test("a third attempt keeps the first one's failure after a blocked second", async () => {
  const { play, github } = await createScene();
  const after = await play({ score: 3 });
  const blocked = await play({ after, attempt: 2, files: { 'tests/golden/cases.yaml': [goldenCase('other')] } });
  expect([outcome(blocked), blocked.summary]).toEqual([['blocked', 0], expect.stringContaining('cannot be resumed')]);
  github.evictCache();
  expect(outcome(await play({ after, attempt: 3 }))).toEqual(['failed', 0]);
});

test.each([
  ['matrix legs', (index) => ({ inputs: { 'job-index': index } })],
  ['steps', (index) => ({ env: { GITHUB_ACTION: `__golden-eval_${index}` } })],
])('two %s keep their results apart', async (_, nth) => {
  const { play } = await createScene();
  const after = await play({ score: 3, ...nth(1) });
  expect(outcome(await play({ after, ...nth(2) }))).toEqual(['passed', 2]);
  expect(outcome(await play({ after, attempt: 2, ...nth(1) }))).toEqual(['failed', 0]);
  expect(outcome(await play({ after, attempt: 2, score: 3, ...nth(2) }))).toEqual(['passed', 0]);
});

test("of two steps that look alike, neither takes the other's results", async () => {
  const { play, github } = await createScene();
  const after = await play({ score: 3 });
  const twin = await play({ after, app: () => serverFault() });
  expect(twin.summary).toContain('job-index');

  const entries = github.cacheEntries;
  github.cacheEntries = entries.filter(({ key }) => key.includes('journal'));
  const byArtifacts = await play({ after, attempt: 2 });
  github.cacheEntries = entries;
  github.hideArtifacts({ runId: after.run.id });
  const byCache = await play({ after, attempt: 3 });
  let asked = 0;
  github.setFaults({ cache: () => asked++ === 0 && 429 });
  for (const job of [byArtifacts, byCache, await play({ after, attempt: 4 })])
    expect([outcome(job), job.report.reasons]).toEqual([['error', 0], [expect.stringContaining('job-index')]]);
});

test('a re-run that finds nothing plays everything and warns, unless it could not look or is cancelled', async () => {
  const { play, start, github } = await createScene();
  github.setFaults({ rest: 403 });
  const denied = await play({ attempt: 2 });
  expect([outcome(denied), denied.summary]).toEqual([['error', 0], expect.stringContaining('actions: read')]);

  const held = hold();
  github.setFaults({ cache: held.handler });
  const { child, finished } = await start({ attempt: 2 });
  await held.reached;
  child.kill('SIGINT');
  expect((await finished).summary).toContain('cancelled');

  github.setFaults();
  const job = await play({ attempt: 2 });
  expect(outcome(job)).toEqual(['passed', 2]);
  expect(job.annotations).toEqual([{ level: 'warning', message: expect.stringContaining('every case is played') }]);
});
