// A hash of all that the bundle is built from. It is stored in the bundle, so that the tests can refuse an old one.
import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const INPUTS_FILE = 'inputs.sha256';

/** Hidden files are left out, since editors and file managers write them. */
function filesIn(checkout, folder) {
  return readdirSync(join(checkout, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(checkout, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
}

/** The same in every checkout, whatever its path and its line endings. */
export function hashInputs(checkout) {
  const scripts = filesIn(checkout, 'scripts').filter((path) => path.startsWith('scripts/bundle'));
  const paths = ['package.json', 'package-lock.json', 'tsconfig.json', ...scripts, ...filesIn(checkout, 'src')];
  const read = (path) => readFileSync(join(checkout, path), 'latin1').replaceAll('\r\n', '\n');
  return hash('sha256', JSON.stringify(paths.sort().map((path) => [path, read(path)])));
}

export function isCurrent(bundle, checkout) {
  const file = join(bundle, INPUTS_FILE);
  return existsSync(file) && readFileSync(file, 'utf8').trim() === hashInputs(checkout);
}
