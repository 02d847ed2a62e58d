// Jest's global setup. Most tests start the bundle, so with an old one they would pass for code that has changed.
import { resolve } from 'node:path';
import { isCurrent } from '../../scripts/bundle-inputs.js';

export default function checkBundle({ rootDir }) {
  const folder = process.env.GOLDEN_EVAL_BUNDLE ?? 'dist';
  if (isCurrent(resolve(rootDir, folder), rootDir)) return;
  const command = folder === 'dist' ? 'npm run bundle' : `npm run bundle -- ${folder}`;
  throw new Error(`The bundle in ${folder} is missing, or was built from other sources. Run \`${command}\`.`);
}
