// Builds the action and the command line into one bundle: node scripts/bundle.js [folder]
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ncc from '@vercel/ncc';

const folder = process.argv[2] ?? 'dist';

const { code, assets } = await ncc(resolve('src/index.ts'), {
  // Otherwise ncc rewrites paths that are meant for the user's repository to point into the bundle.
  filterAssetBase: resolve('src/none'),
  license: 'licenses.txt',
  transpileOnly: true,
  cache: false,
  quiet: true,
});

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'index.js'), code);
for (const [name, { source }] of Object.entries(assets)) writeFileSync(join(folder, name), source);
for (const entry of ['action', 'cli']) {
  const launcher = `#!/usr/bin/env node\nimport { start } from './index.js';\nawait start('${entry}');\n`;
  writeFileSync(join(folder, `${entry}.js`), launcher, { mode: 0o755 });
}
