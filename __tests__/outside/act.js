import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bundle, checkout, createProject } from '../support/project.js';

/** What a release of the action holds. */
const release = createProject({ 'action.yml': readFileSync(join(checkout, 'action.yml')) });
cpSync(bundle, join(release, 'dist'), { recursive: true });

const flags = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);

function requireLoopbackOnly() {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.every(({ internal }) => internal)) return;
  throw new Error('act opens a socket to an outside address, so it needs a network of its own: npm run test:outside');
}

/**
 * Lets act play the workflows of the repository `project` for `run` (from `github.addRun`).
 * Returns its exit code, its log, and `jobs`: one for each job or matrix leg that started, with its `id`, `matrix`,
 * `result`, `log` and `summary`, and the `outputs` of its steps.
 */
export async function runAct({ github, project, run, payload, secrets, vars = {} }) {
  requireLoopbackOnly();
  const event = { ref: run.ref, repository: { default_branch: github.defaultBranch }, ...payload };
  const home = createProject({ 'event.json': event });
  const args = [
    [run.event, '--json', '--eventpath', join(home, 'event.json')],
    ['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-', '--action-offline-mode'],
    ['--local-repository', `org/golden-eval-action@v1=${release}`],
    // This path makes act give the job a runtime token. Its own artifact server refuses the current toolkit.
    ['--artifact-server-path', join(home, 'artifacts'), '--artifact-server-addr', '127.0.0.1'],
    ['--artifact-server-port', '0', '--no-cache-server'],
    flags('--secret', { GITHUB_TOKEN: github.token, ...secrets }),
    flags('--var', vars),
    flags('--env', {
      GITHUB_REPOSITORY: github.name,
      GITHUB_RUN_ID: run.id,
      GITHUB_SERVER_URL: 'http://github.localhost',
      GITHUB_API_URL: github.url,
      GITHUB_GRAPHQL_URL: github.url,
      ACTIONS_CACHE_SERVICE_V2: true,
    }),
  ].flat();
  const child = spawn('act', args, {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: '1', ACTIONS_RUNTIME_URL: `${github.url}/` },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 60_000,
    killSignal: 'SIGKILL',
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, log: stdout + stderr, jobs: jobsIn(stdout) };
}

function jobsIn(stdout) {
  const jobs = new Map();
  for (const line of stdout.split('\n').filter((line) => line.startsWith('{'))) {
    const entry = JSON.parse(line);
    if (!entry.job) continue;
    const job = jobs.get(entry.job) ?? { id: entry.jobID, matrix: entry.matrix, outputs: {}, summary: '', log: '' };
    jobs.set(entry.job, job);
    job.log += `${entry.msg.trimEnd()}\n`;
    job.result = entry.jobResult ?? job.result;
    if (entry.command === 'set-output') job.outputs[entry.name] = entry.arg;
    if (entry.command === 'summary') job.summary += entry.content;
  }
  return [...jobs.values()];
}
