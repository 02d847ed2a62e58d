import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';

const BATCH_CHARACTERS = 1 << 18;

/**
 * A reader finds the old file or the new one, never a part; with `durable`, also after a power cut.
 * In pieces, since a large run's would not fit into one string.
 */
export function replaceFile(path: string, pieces: Iterable<string>, { durable = false } = {}): void {
  const draft = `${path}.${process.pid}.tmp`;
  const file = openSync(draft, 'w');
  try {
    try {
      let batch = '';
      for (const piece of pieces) {
        batch += piece;
        if (batch.length < BATCH_CHARACTERS) continue;
        writeFileSync(file, batch);
        batch = '';
      }
      writeFileSync(file, batch);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
