import { expect, test } from '@jest/globals';
import { startGitHub } from '../../stand-ins/github/server.js';
import { apiError } from '../../stand-ins/model/server.js';
import { caseIdOf, judged, many, scenario } from '../cli/scenario.js';
import { commit, runAction } from '../support/action.js';

test('a matrix is merged from its artifacts, also after one of its jobs is re-run', async () => {
  const github = await startGitHub();
  let isDown = true;
  const { project, model } = await scenario({
    cases: many(4, judged),
    config: { concurrency: 1 },
    judge: (request) => (isDown && caseIdOf(request) === 'case-4' ? apiError(503) : { score: 9 }),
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
    expect(model.received - before).toBe(2);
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
