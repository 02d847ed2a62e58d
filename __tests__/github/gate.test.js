import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { decide } from '../../src/github/gate.js';
import { commit } from '../support/action.js';
import { createScene } from './scene.js';

const MAIN = 'refs/heads/main';
const BRANCH = 'refs/heads/feature';
const TAG = 'refs/tags/main';
const UNTRUSTED = ['pull_request', 'pull_request_target', 'workflow_run', 'issue_comment', 'merge_group', 'release'];

describe('the bundle, for each row of the gate table', () => {
  test.each([
    ['workflow_dispatch', MAIN, { enabled: '' }, 'passed', 0],
    ['workflow_dispatch', BRANCH, {}, 'blocked', 2],
    ['schedule', MAIN, {}, 'passed', 0],
    ['schedule', MAIN, { enabled: '' }, 'disabled', 0],
    ['push', MAIN, {}, 'passed', 0],
    ['push', MAIN, { enabled: 'false' }, 'disabled', 0],
    ['push', MAIN, { enabled: 'false', mode: 'run' }, 'blocked', 2],
    ['push', MAIN, { mode: 'check' }, 'checked', 0],
    ['push', BRANCH, {}, 'checked', 0],
    ['push', TAG, {}, 'checked', 0],
    ['pull_request', 'refs/pull/7/merge', {}, 'checked', 0],
    ['pull_request', 'refs/pull/7/merge', { mode: 'run' }, 'blocked', 2],
    ['pull_request_target', MAIN, {}, 'checked', 0],
  ])('%s on %s with %j is %s', async (event, ref, inputs, status, code) => {
    const { play, github } = await createScene();
    const job = await play({ event, ref, inputs: { 'api-key': 'a-key-for-the-gate', ...inputs } });
    expect([job.outputs.status, job.report.status, job.code]).toEqual([status, status, code]);
    expect(job.summary).not.toBe('');
    expect(job.model.requests).toHaveLength(status === 'passed' ? 2 : 0);
    // A replay reads the baseline, and only a paid run stores anything.
    expect(github.artifacts.length + github.cacheEntries.length > 0).toBe(status === 'passed');
  });

  test.each(['workflow_dispatch', 'schedule', 'push'])('%s without the key is blocked', async (event) => {
    const config = (served) => ({ app: { ...served, apiKeyEnv: 'OPENAI_EVAL_API_KEY' } });
    const job = await (await createScene({ config })).play({ event, env: { OPENAI_API_KEY: 'the-production-key' } });
    expect([job.outputs.status, job.code, job.model.requests.length]).toEqual(['blocked', 2, 0]);
    expect(job.report.reasons.join()).toContain('OPENAI_EVAL_API_KEY');
  });

  test('a checkout of another commit is blocked', async () => {
    const job = await (await createScene()).play({ prepare: commit });
    expect([job.outputs.status, job.model.requests.length]).toEqual(['blocked', 0]);
    expect(job.report.reasons.join()).toContain(`this run is for ${job.run.sha}`);
  });

  test('a config in a second checkout, of another commit, is blocked', async () => {
    const { play } = await createScene({ files: { 'other/golden-eval.yaml': '' } });
    const prepare = (project) => commit(join(project, 'other'));
    const job = await play({ prepare, inputs: { config: 'other/golden-eval.yaml' } });
    expect(job.report.reasons.join()).toContain('tests only its own commit');
  });

  test('files that are no checkout are blocked', async () => {
    const prepare = (project) => rmSync(join(project, '.git'), { recursive: true });
    const job = await (await createScene()).play({ prepare });
    expect([job.outputs.status, job.model.requests.length]).toEqual(['blocked', 0]);
    expect(job.report.reasons.join()).toContain('actions/checkout');
  });

  test('a schedule runs on any default branch, even if its payload names none', async () => {
    const job = await (await createScene({ defaultBranch: 'release/v2' })).play({ payload: {} });
    expect(job.outputs.status).toBe('passed');
  });
});

describe('the decision', () => {
  const outcome = (event, ref, mode, enabled = true) => {
    const decision = decide({ event, ref, sha: 'abc', defaultBranch: 'main' }, { mode, enabled }, ['abc']);
    return decision.status ?? decision.mode;
  };

  test.each([...UNTRUSTED, ''])('never pays for the event "%s"', (event) => {
    for (const ref of [MAIN, BRANCH, TAG]) {
      expect([outcome(event, ref, 'auto'), outcome(event, ref, 'run')]).toEqual(['replay', 'blocked']);
    }
  });

  test.each([BRANCH, TAG, 'refs/heads/main2', 'refs/heads/x/main', 'main'])('never pays on %s', (ref) => {
    const events = ['workflow_dispatch', 'schedule', 'push'];
    expect(events.map((event) => outcome(event, ref, 'auto'))).toEqual(['blocked', 'replay', 'replay']);
    expect(events.map((event) => outcome(event, ref, 'run'))).toEqual(['blocked', 'blocked', 'blocked']);
  });

  test('blocks a push whose default branch is unknown', () => {
    const trigger = { event: 'push', ref: 'refs/heads/undefined', sha: 'abc' };
    expect(decide(trigger, { mode: 'auto', enabled: true }, ['abc']).status).toBe('blocked');
  });

  test('lets free checks run on any checkout', () => {
    const trigger = { event: 'pull_request', ref: 'refs/pull/7/merge', sha: 'abc', defaultBranch: 'main' };
    expect(decide(trigger, { mode: 'auto', enabled: true }, ['def']).mode).toBe('replay');
  });
});
