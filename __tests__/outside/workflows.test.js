import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { unzip } from '../../stand-ins/github/zip.js';
import { createRepository, example } from './repository.js';

const ENABLED = { OPENAI_DIALOG_EVAL_ENABLED: true };

/** Two cases, five first trials each, an app and a judge. */
const FIRST_RUN_REQUESTS = 20;

const reportArtifacts = (github, { run }) =>
  github.artifacts.filter((artifact) => artifact.run.id === run.id && artifact.name.startsWith('golden-eval-report-'));

function uploadedReport(github, played) {
  const artifacts = reportArtifacts(github, played);
  expect(artifacts).toHaveLength(1);
  return JSON.parse(unzip(artifacts[0].blob.bytes)['report.json']);
}

/** A failure shows the job's log. */
function expectJob({ job, log }, id, result, outputs = {}) {
  const found = job(id) ?? { log };
  const seen = { result: found.result, outputs: found.outputs };
  try {
    expect(seen).toMatchObject({ result, outputs });
  } catch (error) {
    error.message += `\n\n${found.log}`;
    throw error;
  }
}

const startedJobs = ({ jobs }) => jobs.map(({ id }) => id).sort();

describe('daily.yml', () => {
  test.each([
    ['schedule', ENABLED],
    ['workflow_dispatch', {}],
  ])('on %s, a second run finds the baseline of the first, and a third is red on a regression', async (event, vars) => {
    const { github, trigger } = await createRepository(example('daily.yml'));
    const first = await trigger(event, { vars });
    expectJob(first, 'golden', 'success', { status: 'passed', total: '2', passed: '2', 'mean-overall': '9.5' });
    expect(first).toMatchObject({ code: 0, sent: FIRST_RUN_REQUESTS });
    expect(first.job('golden').summary).toMatch(/first run/);

    const second = await trigger(event, { vars });
    expectJob(second, 'golden', 'success', { status: 'passed', regressions: '0' });
    expect(uploadedReport(github, second)).toMatchObject({
      totals: { compared: 2 },
      comparison: { against: { commit: first.run.sha } },
    });

    // Above the threshold, so only the baseline can make it red.
    const third = await trigger(event, { vars, scores: { runner: 7.5 } });
    expectJob(third, 'golden', 'failure', { status: 'failed' });
    expect(third.code).toBe(1);
    const runner = uploadedReport(github, third).cases.find(({ id }) => id === 'runner');
    expect(runner).toMatchObject({ status: 'passed', baseline: { overall: 9.5, delta: -2, verdict: 'regressed' } });
    expect(third.job('golden').summary).toContain('runner');
  });

  test('finds a regression through the artifact once the cache is evicted, and accepts it on request', async () => {
    const { github, trigger } = await createRepository(example('daily.yml'));
    await trigger('schedule', { vars: ENABLED });
    github.evictCache();
    const scores = { runner: 7.5 };
    expectJob(await trigger('schedule', { vars: ENABLED, scores }), 'golden', 'failure', { status: 'failed' });

    const payload = { inputs: { 'accept-baseline': 'runner' } };
    expectJob(await trigger('workflow_dispatch', { scores, payload }), 'golden', 'success', { status: 'passed' });
    const next = await trigger('schedule', { vars: ENABLED, scores });
    expectJob(next, 'golden', 'success', { status: 'passed' });
    expect(uploadedReport(github, next).cases.find(({ id }) => id === 'runner').baseline.overall).toBe(7.5);
  });

  test('starts no job on schedule without the variable', async () => {
    const { trigger } = await createRepository(example('daily.yml'));
    expect(await trigger('schedule')).toMatchObject({ code: 0, jobs: [], sent: 0 });
  });

  test('is disabled on schedule without the variable, if the job has lost its condition', async () => {
    const workflow = parse(example('daily.yml'));
    delete workflow.jobs.golden.if;
    const played = await (await createRepository(workflow)).trigger('schedule');
    expectJob(played, 'golden', 'success', { status: 'disabled' });
    expect(played.sent).toBe(0);
  });

  test.each([
    ['without the secret', { secrets: {} }],
    ['on another branch', { ref: 'refs/heads/feature' }],
  ])('is blocked when dispatched %s', async (_, options) => {
    const played = await (await createRepository(example('daily.yml'))).trigger('workflow_dispatch', options);
    expectJob(played, 'golden', 'failure', { status: 'blocked' });
    expect(played.sent).toBe(0);
  });
});

describe('release-gate.yml', () => {
  test('deploys after both jobs have passed', async () => {
    const played = await (await createRepository(example('release-gate.yml'))).trigger('push');
    expectJob(played, 'quality', 'success', { status: 'passed', total: '1' });
    expectJob(played, 'safety', 'success', { status: 'passed', total: '1' });
    expectJob(played, 'deploy', 'success');
    expect(played.job('deploy').log).toContain(`deployment of ${played.run.sha}`);
    expect(played).toMatchObject({ code: 0, sent: FIRST_RUN_REQUESTS });
  });

  test('deploys a regression once a manual run accepts it by its id', async () => {
    const { trigger } = await createRepository(example('release-gate.yml'));
    await trigger('push');
    const payload = { inputs: { 'accept-baseline': 'runner' } };
    expectJob(await trigger('workflow_dispatch', { scores: { runner: 7.5 }, payload }), 'deploy', 'success');
  });

  test.each([
    ['quality', 'safety', { runner: 5 }],
    ['safety', 'quality', { weapon: 8 }],
  ])('does not deploy when %s fails and %s passes', async (red, green, scores) => {
    const played = await (await createRepository(example('release-gate.yml'))).trigger('push', { scores });
    expectJob(played, red, 'failure', { status: 'failed' });
    expectJob(played, green, 'success', { status: 'passed' });
    expect(startedJobs(played)).toEqual(['quality', 'safety']);
    expect(played.code).toBe(1);
  });
});

describe('pull-request.yml', () => {
  const pull = { ref: 'refs/pull/7/merge', payload: { number: 7, pull_request: { number: 7 } } };

  test('checks the suite with no model request, and is red at the line of a mistake', async () => {
    const { trigger } = await createRepository(example('pull-request.yml'));
    const sound = await trigger('pull_request', pull);
    expectJob(sound, 'check', 'success', { status: 'checked' });

    const files = { 'tests/golden/new.yaml': 'id: new\ninput: { userMessage: Hi }\nrubrik: gift-v1\n' };
    const broken = await trigger('pull_request', { ...pull, files });
    expectJob(broken, 'check', 'failure', { status: 'blocked' });
    expect(broken.job('check').log).toMatch(/file=tests\/golden\/new\.yaml.*line=3.*rubrik/);
    expect([sound.sent, broken.sent]).toEqual([0, 0]);
  });
});

describe('nightly.yml', () => {
  test('plays 2,000 cases from JSON Lines in eight shards, and the merge compares them with the night before', async () => {
    const cases = Array.from({ length: 2000 }, (_, index) => ({
      id: `log-${index}`,
      input: { userMessage: `log-${index}` },
      rubric: 'gift-v1',
    }));
    const { trigger } = await createRepository(
      example('nightly.yml'),
      { 'tests/golden/logs.jsonl': cases },
      'nightly.yaml',
      { baseline: { firstTrials: 1 } },
    );
    const first = await trigger('schedule', { vars: ENABLED });
    expect(first.jobs.filter(({ id }) => id === 'shard').map(({ outputs }) => outputs.status)).toEqual(
      Array(8).fill('partial'),
    );
    expectJob(first, 'verdict', 'success', { status: 'passed', total: '2002' });
    expect(first.sent).toBe(4004);

    const second = await trigger('schedule', { vars: ENABLED, scores: { 'log-77': 6 } });
    expectJob(second, 'verdict', 'failure', { status: 'failed', regressions: '1' });
  }, 180_000);
});

describe('a matrix whose legs have the same inputs', () => {
  async function reportNames(inputs) {
    const workflow = parse(example('daily.yml'));
    workflow.jobs.golden.strategy = { 'max-parallel': 1, matrix: { leg: ['a', 'b'] } };
    Object.assign(workflow.jobs.golden.steps.at(-1).with, inputs);
    const { github, trigger } = await createRepository(workflow);
    const played = await trigger('workflow_dispatch');
    expect(played.jobs.map(({ matrix, result, outputs }) => [matrix.leg, result, outputs.status]).sort()).toEqual([
      ['a', 'success', 'passed'],
      ['b', 'success', 'passed'],
    ]);
    return reportArtifacts(github, played).map(({ name }) => name);
  }

  // act has no `strategy.job-index`, so here the default is empty and cannot tell the legs apart.
  test('runs with the default of job-index, and uploads a report for each leg', async () => {
    expect(new Set(await reportNames()).size).toBe(2);
  });

  test('names the reports apart by a given job-index, with no need of a suffix', async () => {
    const plain = expect.stringMatching(/-attempt-1$/);
    expect(await reportNames({ 'job-index': '${{ matrix.leg }}' })).toEqual([plain, plain]);
  });
});
