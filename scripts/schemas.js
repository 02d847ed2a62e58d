// Writes schemas/ from the zod schemas: node scripts/schemas.js

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck', '--outDir', 'lib/schemas'], {
  stdio: 'inherit',
});
const { editorSchemas } = await import('../lib/schemas/suite/schema/for-editors.js');
for (const [name, text] of Object.entries(editorSchemas())) writeFileSync(join('schemas', name), text);
