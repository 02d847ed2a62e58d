import { createHash } from 'node:crypto';
import type { Baseline } from '../../records/baseline.js';
import { parseBaseline } from '../../records/baseline-file.js';
import type { DialogStore } from '../../records/dialog.js';
import { chunksOf, linesOf, withOpenFile } from './read-lines.js';

/** `name` is for messages. */
export type BaselineReader = (path: string, name: string) => Baseline;

/** A store reads again before it saves, and mostly finds the same bytes. They give the same object, not a second copy. */
export function baselineReader(dialogs: DialogStore): BaselineReader {
  const known = new Map<string, Baseline>();
  return (path, name) =>
    withOpenFile(path, (file) => {
      const hash = createHash('sha256');
      for (const chunk of chunksOf(file)) hash.update(chunk);
      const digest = hash.digest('hex');
      const baseline = known.get(digest) ?? parseBaseline(linesOf(file), name, dialogs);
      known.set(digest, baseline);
      return baseline;
    });
}
