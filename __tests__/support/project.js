import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { writeFiles } from '../../stand-ins/project-files.js';

export { writeFiles };

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** The folder that holds `cli.js` and `action.js`. */
export const bundle = resolve(checkout, process.env.GOLDEN_EVAL_BUNDLE ?? 'dist');

const created = [];

afterAll(() => {
  for (const folder of created) rmSync(folder, { recursive: true, force: true });
});

/** A folder outside the checkout with these files in it, removed when the test file ends. */
export function createProject(files = {}) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'golden-eval-')));
  created.push(project);
  writeFiles(project, files);
  return project;
}
