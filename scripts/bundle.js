// Builds the action and the command line into one bundle: node scripts/bundle.js [folder]

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { minifySync } from '@swc/core';
import ncc from '@vercel/ncc';
import { nameChunks } from './bundle-chunks.js';
import { hashInputs, INPUTS_FILE } from './bundle-inputs.js';
import { bundlePage } from './bundle-page.js';

const folder = process.argv[2] ?? 'dist';
// Taken first, so that an edit during the build makes the bundle out of date.
const inputs = hashInputs('.');

// Types are checked by `npm run typecheck`; here they are only removed.
const compiled = resolve('lib', basename(folder));
rmSync(compiled, { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck', '--outDir', compiled], {
  stdio: 'inherit',
});

const { code, assets } = await ncc(join(compiled, 'index.js'), {
  // Otherwise ncc rewrites paths that are meant for the user's repository to point into the bundle.
  filterAssetBase: compiled,
  license: 'licenses.txt',
  // Only to name the chunks.
  sourceMap: true,
  sourceMapRegister: false,
  cache: false,
  quiet: true,
}).catch((error) => {
  // Uncaught, Node would print megabytes of ncc's own source.
  console.error(error.message);
  process.exit(1);
});

const built = { 'index.js': code };
for (const name of Object.keys(assets).sort()) built[name] = String(assets[name].source);
const files = nameChunks(built, `lib/${basename(folder)}/`);

// ncc turns an import that it cannot resolve into an error at run time.
const unresolved = Object.values(files)
  .join('')
  .match(/eval\("require"\)\("\.[^"]*"\)/);
if (unresolved) throw new Error(`A module is missing: ${unresolved[0]}`);

// ncc's own option leaves the chunks as they are. Names stay, since libraries and stack traces use them.
for (const name of Object.keys(files).filter((file) => file.endsWith('.js'))) {
  files[name] = minifySync(files[name], {
    module: true,
    compress: false,
    mangle: { keep_classnames: true, keep_fnames: true },
    format: { ascii_only: true },
  }).code;
}

// Kept as text, so that Node never parses the page's script.
const page = await bundlePage(join(compiled, 'browser'));
files[page.name] = page.text;
files['licenses.txt'] += `\n${page.licenses}`;

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const hash = Object.values(files)
  .reduce((sum, content) => sum.update(content), createHash('sha256'))
  .digest('hex');

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
for (const entry of ['action', 'cli', 'host']) {
  const launcher = `#!/usr/bin/env node
import { start } from './index.js';
await start('${entry}', { version: '${version}', hash: '${hash}', url: import.meta.url });
`;
  writeFileSync(join(folder, `${entry}.js`), launcher, { mode: 0o755 });
}
// Written last, so that a build that stops early is not current. It is not in `hash`, which a comment must not change.
writeFileSync(join(folder, INPUTS_FILE), `${inputs}\n`);
