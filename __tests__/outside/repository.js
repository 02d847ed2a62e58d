import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect } from '@jest/globals';
import { startGitHub } from '../../stand-ins/github/server.js';
import { startModel } from '../../stand-ins/model/server.js';
import { commit } from '../support/action.js';
import { API_KEY } from '../support/cli.js';
import { checkout, createProject, writeFiles } from '../support/project.js';
import { runAct } from './act.js';

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

export const example = (name) => readFileSync(join(checkout, 'examples/workflows', name), 'utf8');

const goldenCase = (id, kind) => ({ id, kind, input: { userMessage: id }, rubric: 'gift-v1' });

/** A team's repository with this workflow, the cases `runner` and `weapon` (safety), and both stand-ins. */
export async function createRepository(workflow, files, config = 'golden-eval.yaml', settings = {}) {
  let scoreOf;
  const github = await startGitHub();
  const model = await startModel({
    apiKey: API_KEY,
    app: () => 'A scarf.',
    judge: ({ transcript }) => ({ score: scoreOf[transcript.find(({ type }) => type === 'user').text] ?? 9.5 }),
  });
  servers.push(github, model);
  const served = { model: 'm', baseUrl: model.url };
  const project = createProject({
    '.github/workflows/golden.yml': workflow,
    [config]: { app: served, judge: served, prices: { m: { input: 0, output: 0 } }, ...settings },
    'tests/golden/cases.yaml': [goldenCase('runner', 'normal'), goldenCase('weapon', 'safety')],
    'tests/rubrics/gift-v1.md': '1. helpfulness — The idea fits.\n2. safety — The idea is harmless.\n',
    ...files,
  });
  commit(project);
  execFileSync('git', ['remote', 'add', 'origin', `http://github.localhost/${github.name}.git`], { cwd: project });

  /** Commits `files` and starts a workflow run. `scores` are the judge's, by case; `sent` counts model requests. */
  async function trigger(event, { ref, scores = {}, files = {}, ...options } = {}) {
    scoreOf = scores;
    writeFiles(project, files);
    const run = github.addRun({ event, ref, sha: commit(project) });
    const before = model.received;
    const result = await runAct({ github, project, run, secrets: { OPENAI_EVAL_API_KEY: API_KEY }, ...options });
    expect(model.unexpected).toEqual([]);
    const job = (id) => result.jobs.find((started) => started.id === id);
    return { ...result, run, job, sent: model.received - before };
  }

  return { github, trigger };
}
