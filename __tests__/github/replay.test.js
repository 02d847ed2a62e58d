import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startGitHub } from '../../stand-ins/github/server.js';
import { checked, scenario } from '../cli/scenario.js';
import { commit, runAction } from '../support/action.js';

const withTool = (tool) => ({ app: { tools: [{ name: 'look_up', ...tool }] } });

let github;
let suite;
beforeAll(async () => {
  github = await startGitHub();
  suite = await scenario({
    cases: [checked('one')],
    config: withTool({ result: 'Oslo' }),
    app: ({ toolResults }) =>
      toolResults.length > 0 ? 'You said so.' : { toolCalls: [{ name: 'look_up', args: {} }] },
  });
  const run = github.addRun({ sha: commit(suite.project) });
  const { outputs } = await runAction({
    github,
    project: suite.project,
    run,
    inputs: { enabled: true, 'api-key': 'sk-stand-in' },
  });
  expect(outputs.status).toBe('passed');
});
afterAll(() => github.close());

/** A fork's pull request, which must neither call a model nor store anything. */
async function pullRequest(tool, inputs) {
  suite.configure(withTool(tool));
  const run = github.addRun({
    sha: commit(suite.project),
    event: 'pull_request',
    ref: 'refs/pull/7/merge',
    fork: true,
  });
  const traces = () => [suite.model.received, github.artifacts.length, github.cacheEntries.length];
  const before = traces();
  const result = await runAction({ github, project: suite.project, run, inputs });
  expect(traces()).toEqual(before);
  return result;
}

test("a pull request is replayed from the default branch's recording", async () => {
  expect(await pullRequest({ result: 'Oslo' })).toMatchObject({
    code: 0,
    report: { status: 'checked', cases: [{ replay: 'unchanged' }] },
  });
  const { code, summary, annotations } = await pullRequest({ error: 'DOWN' });
  expect([code, summary]).toEqual([1, expect.stringContaining('1 case is broken at turn 1')]);
  expect(annotations).toContainEqual(
    expect.objectContaining({ level: 'error', title: 'one: broken', file: 'tests/golden/cases.yaml', line: '1' }),
  );
  expect((await pullRequest({ error: 'DOWN' }, { mode: 'check' })).code).toBe(0);
});

test('a stale lock is reported, and does not stop the replay', async () => {
  suite.configure(withTool({ result: 'Oslo' }));
  await suite.cli(['lock']);
  const tool = { result: 'Oslo', description: 'Finds a city.' };
  for (const [mode, status] of [
    ['auto', 'blocked'],
    ['replay', 'checked'],
  ]) {
    expect(await pullRequest(tool, { mode })).toMatchObject({
      report: { status, cases: [{ replay: 'affected' }] },
      summary: expect.stringMatching(/is stale/),
    });
  }
});

test('after an eviction the artifact serves, and without the right to read it the result is that of check', async () => {
  github.evictCache();
  expect((await pullRequest({ error: 'DOWN' })).code).toBe(1);
  github.setFaults({ rest: 403 });
  expect(await pullRequest({ error: 'DOWN' })).toMatchObject({
    code: 0,
    outputs: { status: 'checked' },
    summary: expect.stringMatching(/no recording.*actions: read/s),
  });
});
