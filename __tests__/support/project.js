import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { stringify } from 'yaml';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** The folder that holds `cli.js` and `action.js`. */
export const bundle = resolve(checkout, process.env.GOLDEN_EVAL_BUNDLE ?? 'dist');

const created = [];

afterAll(() => {
  for (const folder of created) rmSync(folder, { recursive: true, force: true });
});

function contentOf(path, value) {
  if (typeof value === 'string' || Buffer.isBuffer(value)) return value;
  if (path.endsWith('.jsonl')) return value.map((line) => `${JSON.stringify(line)}\n`).join('');
  if (path.endsWith('.json')) return JSON.stringify(value, null, 2);
  return stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
}

/** Writes `{ path: content }` into a project. An object becomes JSON, JSON Lines or YAML, by the file's extension. */
export function writeFiles(project, files) {
  for (const [path, value] of Object.entries(files)) {
    const file = join(project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contentOf(path, value));
  }
}

/** A folder outside the checkout with these files in it, removed when the test file ends. */
export function createProject(files = {}) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'golden-eval-')));
  created.push(project);
  writeFiles(project, files);
  return project;
}
