import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Baseline, baselineOf, isLater, parseBaseline } from '../records/baseline.js';
import { KINDS, type Kind } from '../records/status.js';
import { portablePath } from '../suite/files/read-text.js';
import { replaceFile, stateFolder } from './folders.js';
import type { BaselineStore } from './job.js';

/** Two configs in one folder must not share a baseline. */
export function usualBaselinePath(config: string): string {
  const name = basename(config, extname(config));
  return join(stateFolder(config), name === 'golden-eval' ? 'baseline.json' : `baseline.${name}.json`);
}

/** The command line's store: both parts in one file. */
export function fileStore(path: string): BaselineStore {
  const read = (): Baseline =>
    existsSync(path) ? parseBaseline(readFileSync(path, 'utf8'), portablePath(path)) : baselineOf({});
  return {
    async load() {
      return { baseline: read(), expired: [] };
    },
    async save(updated) {
      if (Object.keys(updated.parts).length === 0) return { superseded: [], warnings: [] };
      // Read again: another run may have written while this one played.
      const { parts } = read();
      const superseded: Kind[] = [];
      for (const kind of KINDS) {
        const [stored, ours] = [parts[kind], updated.parts[kind]];
        if (ours && stored && isLater(stored, ours)) superseded.push(kind);
        else if (ours) parts[kind] = ours;
      }
      mkdirSync(dirname(path), { recursive: true });
      replaceFile(path, JSON.stringify(baselineOf(parts)));
      return { superseded, warnings: [] };
    },
  };
}
