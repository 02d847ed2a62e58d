import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hashInputs, INPUTS_FILE, isCurrent } from '../scripts/bundle-inputs.js';
import { createProject } from './support/project.js';

const INPUTS = ['package.json', 'package-lock.json', 'tsconfig.json', 'scripts/bundle-page.js', 'src/page/base.css'];
const filesWith = (text) => Object.fromEntries(INPUTS.map((path) => [path, text]));

function isCurrentAfter(changes) {
  const files = filesWith('a\nb\n');
  const checkout = createProject({ ...files, [`dist/${INPUTS_FILE}`]: hashInputs(createProject(files)), ...changes });
  return isCurrent(join(checkout, 'dist'), checkout);
}

test.each([...INPUTS, 'src/new.ts'])('a change in %s needs a new bundle', (path) => {
  expect(isCurrentAfter({ [path]: 'c\n' })).toBe(false);
});

test('another path, CRLF, and files that are not bundled need no new bundle', () => {
  expect(isCurrentAfter({ ...filesWith('a\r\nb\r\n'), 'src/.DS_Store': 'a', 'scripts/demo.js': 'a' })).toBe(true);
});

test('a missing bundle is not current', () => {
  const checkout = createProject(filesWith('a'));
  expect(isCurrent(join(checkout, 'dist'), checkout)).toBe(false);
});
