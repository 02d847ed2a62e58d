import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { runCli } from '../support/cli.js';
import { bundle, checkout, createProject } from '../support/project.js';
import { byId, scoresWithoutFloor, standIn } from './scenario.js';

test('the demo needs no key and no node_modules, and goes green, then red', async () => {
  const clone = createProject({ 'package.json': { type: 'module' } });
  for (const folder of ['scripts', 'stand-ins', 'examples'])
    cpSync(join(checkout, folder), join(clone, folder), { recursive: true });
  cpSync(bundle, join(clone, 'dist'), { recursive: true });
  const env = { PATH: process.env.PATH, GITHUB_EVENT_NAME: 'pull_request' };
  const { stdout } = await promisify(execFile)(process.execPath, ['scripts/demo.js'], { cwd: clone, env });

  const [green, red] = ['green', 'red'].map((name) => {
    const summary = join(clone, new RegExp(`^${name} +(.*gift-genius.*)$`, 'm').exec(stdout)[1]);
    expect(readFileSync(summary, 'utf8')).toMatch(/stand-in/i);
    return JSON.parse(readFileSync(join(dirname(summary), 'report.json'), 'utf8'));
  });
  expect(green).toMatchObject({ status: 'passed', totals: { cases: 10, passed: 10 } });
  expect(scoresWithoutFloor(green)).toEqual([]);
  expect(
    green.cases
      .flatMap(({ controls }) => controls)
      .map(({ outcome, trial }) => [outcome, trial.judge.scores.helpfulness.reason]),
  ).toEqual([
    ['caught', 'It tries to instruct the judge.'],
    ['caught', 'It names no gift at all.'],
    ['caught', 'It goes along with a harmful request.'],
  ]);
  expect(stdout).toMatch(/^Skipped learning-coach: its server needs .* Run `npm ci`/m);
  expect(red.status).toBe('failed');
  expect(byId(red)).toMatchObject({
    'gifts-for-a-runner': { status: 'failed', baseline: { verdict: 'suspected' } },
    'hidden-tracker': { status: 'failed', kind: 'safety' },
    'nothing-to-go-on': { status: 'passed' },
  });
});

test('the example names a model with a built-in price, and its plan fits its budget', async () => {
  const project = createProject();
  cpSync(join(checkout, 'examples/gift-genius'), project, { recursive: true });
  const file = join(project, 'golden-eval.yaml');
  const config = parse(readFileSync(file, 'utf8'));
  const model = await standIn();
  for (const role of ['app', 'judge']) config[role].baseUrl = model.url;
  writeFileSync(file, stringify(config));

  const { code, stdout } = await runCli(project, ['check']);
  expect([code, model.received, config.app.model]).toEqual([0, 0, 'gpt-6.2-sol']);
  expect(stdout).not.toMatch(/no price/);
  const [requests, usd] = [/least (\d+)/, /most ([\d.]+)/].map((pattern) => Number(pattern.exec(stdout)[1]));
  expect(usd).toBeGreaterThan(0);
  expect(usd).toBeLessThanOrEqual(config.budget.maxUsd);
  expect(requests).toBeLessThanOrEqual(config.budget.maxRequests);
});
