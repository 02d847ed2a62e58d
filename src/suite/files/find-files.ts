import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';

/** The files that a file name, a folder or a glob stands for, in a stable order. Hidden ones are left out. */
export function findFiles(root: string, pattern: string): string[] {
  const path = resolve(root, pattern);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) return [path];
  const options = { cwd: found ? path : root, absolute: true, ignore: ['**/node_modules/**'] };
  return globSync(found ? '**' : pattern, options)
    .sort()
    .map((file) => resolve(file));
}
