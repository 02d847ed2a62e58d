import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { judged, scenario } from '../cli/scenario.js';
import { runCli } from '../support/cli.js';
import { checkout, createProject } from '../support/project.js';

test('with --json, stdout is the report alone, in which a runner finds no command', async () => {
  const { run } = await scenario({ app: () => '##[error]Boo' });
  const { code, stdout, stderr, report } = await run(['--json']);
  expect([code, JSON.parse(stdout)]).toEqual([0, report]);
  expect([JSON.stringify(report).includes('##['), stdout.includes('##[')]).toEqual([true, false]);
  expect(stderr).toMatch(/golden-eval: passed.*Reports: /s);
});

test('merge takes --json too', async () => {
  const { run, cli } = await scenario({ cases: [judged('a'), judged('b')] });
  await Promise.all([1, 2].map((index) => run(['--shard', `${index}/2`, '--out-dir', `part-${index}`])));
  const { code, stdout } = await cli(['merge', 'part-1', 'part-2', '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: 'passed', totals: { passed: 2 } }]);
});

test.each([[['run']], [['check']], [['merge', 'nowhere']]])('a blocked %j still prints its report', async (args) => {
  const { code, stdout } = await runCli(createProject(), [...args, '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    2,
    { status: 'blocked', problems: [{ file: 'golden-eval.yaml' }] },
  ]);
});

test.each([[[]], [['rnu']]])('golden-eval %j lists the commands and exits with 2', async (args) => {
  const { code, stdout, stderr } = await runCli(createProject(), args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(/Commands:\n +init /)]);
});

test('docs/cli.md has a section for every command, and names every flag', async () => {
  const page = readFileSync(join(checkout, 'docs/cli.md'), 'utf8');
  const project = createProject();
  const help = async (...args) => (await runCli(project, [...args, '--help'])).stdout;
  const commands = (await help()).match(/(?<=^ {2})(?!help)[a-z]+/gm);
  expect(commands).toContain('run');
  const flags = (await Promise.all(commands.map((command) => help(command)))).join('').match(/(?<=^ {2})--[a-z-]+/gm);
  expect(commands.filter((command) => !page.includes(`\n## \`${command}`))).toEqual([]);
  expect(flags.filter((flag) => !new RegExp(`\`${flag}[ \`]`).test(page))).toEqual([]);
});
