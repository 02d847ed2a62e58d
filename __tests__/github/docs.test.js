import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseInputs } from '../../src/github/inputs.js';
import { manifest } from '../support/action.js';
import { checkout } from '../support/project.js';

const read = (...path) => readFileSync(join(checkout, ...path), 'utf8');

test.each(['Inputs', 'Outputs'])('the table "%s" in docs/action.md is that of action.yml', (heading) => {
  const section = read('docs/action.md').split(`\n## ${heading}\n`)[1].split('\n## ')[0];
  const declared = Object.entries(manifest[heading.toLowerCase()]);
  expect(section.replace(/ +/g, ' ').match(/^\| `.*/gm)).toEqual(
    declared.map(([name, { description }]) => `| \`${name}\` | ${description} |`),
  );
});

test('the defaults that action.yml describes are the real ones', () => {
  for (const name of ['config', 'mode', 'retention-days']) {
    expect(manifest.inputs[name].description).toContain(`\`${parseInputs({})[name]}\``);
  }
});

test.each(readdirSync(join(checkout, 'examples/workflows')))('%s gives the action only inputs that it has', (file) => {
  const steps = Object.values(parse(read('examples/workflows', file)).jobs).flatMap((job) => job.steps);
  const ours = steps.filter(({ uses }) => uses?.includes('golden-eval-action'));
  expect(ours).not.toEqual([]);
  for (const step of ours)
    expect(Object.keys(manifest.inputs)).toEqual(expect.arrayContaining(Object.keys(step.with ?? {})));
});
