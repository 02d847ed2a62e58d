import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { bundle, checkout, createProject } from './project.js';

export const manifest = parse(readFileSync(join(checkout, 'action.yml'), 'utf8'));

/** Commits everything in a project, making it a repository first if need be, and returns the commit. */
export function commit(project) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8' }).trim();
  if (!existsSync(join(project, '.git'))) git('init', '--quiet', '--initial-branch=main', '--template=');
  git('add', '--all');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '-m', project);
  return git('rev-parse', 'HEAD');
}

/**
 * Starts the bundle as the runner would, for one job of `run` (from `github.addRun`) in the folder `project`.
 * Returns the child process, and `finished`: its exit code, log, annotations, outputs, summary and report.
 */
export function startAction({ github, project, run, inputs = {}, attempt = 1, job = 'golden', env = {}, payload }) {
  const event = payload ?? { repository: { default_branch: github.defaultBranch } };
  const temp = createProject({ 'event.json': event, output: '', summary: '' });
  const given = { 'github-token': github.token, ...inputs };
  const unknown = Object.keys(given).find((name) => !manifest.inputs[name]);
  if (unknown) throw new Error(`action.yml has no input ${unknown}.`);
  const inputVariables = Object.keys(manifest.inputs).map((name) => [`INPUT_${name.toUpperCase()}`, given[name] ?? '']);
  const runtimeToken = github.runtimeToken(run);
  const child = spawn(process.execPath, [join(bundle, basename(manifest.runs.main))], {
    cwd: project,
    env: {
      PATH: process.env.PATH,
      HOME: temp,
      CI: 'true',
      RUNNER_TEMP: temp,
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: project,
      GITHUB_EVENT_NAME: run.event,
      GITHUB_EVENT_PATH: join(temp, 'event.json'),
      GITHUB_REF: run.ref,
      GITHUB_SHA: run.sha,
      GITHUB_REPOSITORY: github.name,
      GITHUB_RUN_ID: run.id,
      GITHUB_RUN_ATTEMPT: attempt,
      GITHUB_JOB: job,
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
      GITHUB_RETENTION_DAYS: 90,
      // Only ever printed. The toolkit takes any other host but GitHub's for an Enterprise Server.
      GITHUB_SERVER_URL: 'http://github.localhost',
      GITHUB_API_URL: github.url,
      ACTIONS_RESULTS_URL: `${github.url}/`,
      ACTIONS_RUNTIME_TOKEN: runtimeToken,
      ACTIONS_CACHE_SERVICE_V2: 'true',
      ...Object.fromEntries(inputVariables),
      ...env,
    },
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      log += text;
    });
  }
  const finished = once(child, 'close').then(([code]) => ({ code, log, runtimeToken, ...resultsIn(temp, log) }));
  return { child, finished };
}

export function runAction(options) {
  return startAction(options).finished;
}

function resultsIn(temp, log) {
  const written = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^([\w-]+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  const annotations = [...log.matchAll(/^::(error|warning)(?: (.*?))?::(.*)$/gm)].map(([, level, list, message]) => {
    const properties = (list?.split(',') ?? []).map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent));
    return { level, message, ...Object.fromEntries(properties) };
  });
  const report = outputs['report-path'] ? JSON.parse(readFileSync(outputs['report-path'], 'utf8')) : undefined;
  return { outputs, annotations, report, summary: readFileSync(join(temp, 'summary'), 'utf8') };
}
