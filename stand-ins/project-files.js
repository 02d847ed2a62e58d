// Writes the files of a made-up user's repository, for tests and benchmarks.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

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
