import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { checked, judged, scenario } from '../cli/scenario.js';
import { API_KEY } from '../support/cli.js';
import { checkout, createProject } from '../support/project.js';

const run = promisify(execFile);
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));

const MODULES = `import type { App, Check, Step } from 'golden-eval';
export const app: App<{ seen: number }> = ({ message, state }) => ({ reply: message, toolCalls: [{ name: 'count', result: state.seen }] });
export const step: Step<{ name: string }> = ({ args, trialDir }) => ({ name: args.name, trialDir });
export const check: Check = ({ calls }) => ({ pass: calls.every((call) => !call.result?.error) });
// @ts-expect-error A check must say whether it passes.
export const vague: Check = () => ({ reason: 'none' });
`;

async function packed(env) {
  const folder = createProject();
  await run('npm', ['pack', '--pack-destination', folder], { cwd: checkout, env });
  return join(folder, readdirSync(folder)[0]);
}

// There is no network here, so an install that needed a dependency or a build would fail.
test.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(checkout)}`],
])('the package installs from %s, runs a suite, and has the types for modules', async (_, source) => {
  const { project, model } = await scenario({
    cases: [judged('one'), checked('two', { assert: [{ type: 'javascript', value: 'check.mjs' }] })],
    files: { 'package.json': { private: true }, 'check.mjs': 'export default () => true;', 'modules.mts': MODULES },
  });
  const options = {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: createProject(), OPENAI_EVAL_API_KEY: API_KEY },
  };
  await run('npm', ['install', '--offline', '--no-audit', await source(options.env)], options);
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['golden-eval']);
  expect(readFileSync(join(project, 'node_modules/golden-eval/dist/licenses.txt'), 'utf8')).toMatch(/^openai$/m);

  const command = join(project, 'node_modules/.bin/golden-eval');
  expect((await run(command, ['--version'], options)).stdout.trim()).toBe(version);
  expect((await run(command, ['run'], options)).stdout).toContain('2 of 2 cases');
  expect(model.received).toBe(3);
  const tsc = [
    join(checkout, 'node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'modules.mts',
  ];
  expect((await run(process.execPath, tsc, options)).stdout).toBe('');
});
