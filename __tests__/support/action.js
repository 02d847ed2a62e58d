import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { commit, runnerEnvironment } from '../../stand-ins/github/runner.js';
import { bundle, checkout, createProject } from './project.js';

export const manifest = parse(readFileSync(join(checkout, 'action.yml'), 'utf8'));

export { commit };

/**
 * Starts the bundle as the runner would, for one job of `run` (from `github.addRun`) in the folder `project`.
 * Returns the child process, and `finished`: its exit code, log, annotations, outputs, summary and report.
 */
export function startAction({ env, ...job }) {
  const unknown = Object.keys(job.inputs ?? {}).find((name) => !manifest.inputs[name]);
  if (unknown) throw new Error(`action.yml has no input ${unknown}.`);
  const temp = createProject();
  const unset = Object.fromEntries(Object.keys(manifest.inputs).map((name) => [`INPUT_${name.toUpperCase()}`, '']));
  const runner = runnerEnvironment({ ...job, temp });
  const runtimeToken = runner.ACTIONS_RUNTIME_TOKEN;
  const child = spawn(process.execPath, [join(bundle, basename(manifest.runs.main))], {
    cwd: job.project,
    env: { ...unset, ...runner, ...env },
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
