// What a runner does around a step: the checkout's commit, and the environment that an action starts in.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Commits everything in a project, making it a repository first if need be, and returns the commit. */
export function commit(project) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8' }).trim();
  if (!existsSync(join(project, '.git'))) git('init', '--quiet', '--initial-branch=main', '--template=');
  git('add', '--all');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--allow-empty', '-m', project);
  return git('rev-parse', 'HEAD');
}

/** For one job of `run` (from `github.addRun`). The event, the outputs and the summary are files in `temp`. */
export function runnerEnvironment({ github, project, temp, run, inputs = {}, attempt = 1, job = 'golden', payload }) {
  const event = payload ?? { repository: { default_branch: github.defaultBranch } };
  for (const [name, text] of Object.entries({ 'event.json': JSON.stringify(event), output: '', summary: '' })) {
    writeFileSync(join(temp, name), text);
  }
  const given = Object.entries({ 'github-token': github.token, ...inputs });
  return {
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
    ACTIONS_RUNTIME_TOKEN: github.runtimeToken(run),
    ACTIONS_CACHE_SERVICE_V2: 'true',
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value ?? ''])),
  };
}
