import { expect, test } from '@jest/globals';
import { startGitHub } from '../../stand-ins/github/server.js';
import { caseIdOf, judged, many, scenario, serverFault } from '../cli/scenario.js';
import { commit, runAction } from '../support/action.js';
import { createScene, hold } from './scene.js';

test('a matrix is merged from its artifacts, also after one of its jobs is re-run', async () => {
  const github = await startGitHub();
  let isDown = true;
  const { project, model } = await scenario({
    cases: many(4, judged),
    config: { concurrency: 1 },
    judge: (request) => (isDown && caseIdOf(request) === 'case-4' ? serverFault() : { score: 9 }),
  });
  const sha = commit(project);
  const run = github.addRun({ sha });
  const shard = (part, attempt) =>
    runAction({
      github,
      project,
      run,
      attempt,
      job: 'shard',
      inputs: { enabled: true, 'api-key': 'sk-stand-in', shard: part },
    });
  const merge = (attempt, ofRun = run) =>
    runAction({ github, project, run: ofRun, attempt, job: 'verdict', inputs: { mode: 'merge' } });
  const baselines = () => github.artifacts.filter(({ name }) => name.includes('baseline')).length;
  try {
    expect((await shard('1/2')).outputs.status).toBe('partial');
    expect(await merge()).toMatchObject({ code: 2, summary: expect.stringMatching(/missing: 2\/2/) });
    expect((await shard('2/2')).outputs.status).toBe('error');
    expect([(await merge(2)).outputs.status, baselines()]).toEqual(['error', 0]);

    isDown = false;
    const before = model.received;
    expect((await shard('2/2', 3)).outputs.status).toBe('partial');
    expect(model.requests.slice(before).map(({ role }) => role)).toEqual(['judge']);
    expect([(await merge(3)).outputs, baselines()]).toEqual([
      expect.objectContaining({ status: 'passed', total: '4' }),
      1,
    ]);

    const pullRequest = github.addRun({ sha, event: 'pull_request', ref: 'refs/pull/1/merge' });
    expect((await merge(1, pullRequest)).outputs.status).toBe('blocked');
  } finally {
    await github.close();
  }
});

test('a shard whose report cannot be uploaded fails, so that "Re-run failed jobs" delivers it', async () => {
  const { play, github } = await createScene();
  const inputs = { shard: '1/1' };
  github.setFaults({ artifact: 403 });
  const after = await play({ inputs });
  expect([after.code, after.outputs.status, after.summary]).toEqual([
    3,
    'error',
    expect.stringContaining('Re-run this job'),
  ]);
  github.setFaults();
  const again = await play({ after, inputs, attempt: 2 });
  expect([again.outputs.status, again.sent, again.outputs['artifact-url']]).toEqual([
    'partial',
    0,
    expect.stringContaining('/artifacts/'),
  ]);
});

test('a merge that is cancelled while GitHub is silent says so', async () => {
  const { start, github } = await createScene();
  const held = hold();
  github.setFaults({ rest: held.handler });
  const { child, finished } = await start({ inputs: { mode: 'merge' } });
  await held.reached;
  child.kill('SIGINT');
  expect((await finished).report.reasons).toEqual([expect.stringContaining('cancelled')]);
});
