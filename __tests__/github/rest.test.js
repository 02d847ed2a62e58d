import { expect, test } from '@jest/globals';
import { createScene } from './scene.js';

const outcome = ({ outputs, sent }) => [outputs.status, sent];

test.each([
  ['a list that breaks off', /actions\/artifacts$/, 'cut'],
  ['a 409 in place of a list', /actions\/artifacts$/, 409],
  ['a run that breaks off', /runs\/\d+$/, 'cut'],
  ['a comparison that breaks off', /compare/, 'cut'],
])('%s is an error, and no missing baseline', async (_, route, fault) => {
  const { play, github } = await createScene();
  await play({ score: 9 });
  github.evictCache();
  github.setFaults({ rest: ({ path }) => route.test(path) && fault });
  const job = await play({ score: 8 });
  expect([outcome(job), job.summary]).toEqual([['error', 0], expect.stringContaining('Re-run the job')]);
});

test('an artifact that an upload pushes onto the next page is not taken for a twin', async () => {
  const { play, github } = await createScene({ pageSize: 1 });
  const after = await play({ score: 3 });
  github.plantArtifact(after.run, 'coverage', {});
  let pages = 0;
  github.setFaults({
    rest: ({ path }) => {
      if (/runs\/\d+\/artifacts$/.test(path) && ++pages === 2) github.artifacts.reverse();
    },
  });
  expect(outcome(await play({ after, attempt: 2 }))).toEqual(['failed', 0]);
});

test("a rewritten history does not cost the token's hourly requests", async () => {
  const { play, github, artifacts } = await createScene();
  await play();
  const [{ name }] = artifacts(/baseline/);
  for (let day = 0; day < 200; day++) github.plantArtifact(github.addRun({ sha: `old${day}` }), name, {});
  github.evictCache();
  github.commits.length = 0;
  github.requests.length = 0;
  expect(outcome(await play())).toEqual(['blocked', 0]);
  expect(github.requests.length).toBeLessThan(50);
});
