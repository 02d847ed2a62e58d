import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { Baseline } from '../../records/baseline.js';
import { parseBaseline } from '../../records/baseline-file.js';
import type { DialogStore } from '../../records/dialog.js';

const CHUNK_BYTES = 1 << 16;

/** Each is valid only until the next. */
function* chunksOf(file: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let at = 0, size = 1; size > 0; at += size) {
    size = readSync(file, buffer, 0, CHUNK_BYTES, at);
    yield buffer.subarray(0, size);
  }
}

function* linesOf(file: number): Generator<string> {
  const decoder = new StringDecoder();
  let begun = '';
  for (const chunk of chunksOf(file)) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop() as string;
    yield* lines;
  }
  yield begun;
}

/** `name` is for messages. */
export type BaselineReader = (path: string, name: string) => Baseline;

/** A store reads again before it saves, and mostly finds the same bytes. They give the same object, not a second copy. */
export function baselineReader(dialogs: DialogStore): BaselineReader {
  const known = new Map<string, Baseline>();
  return (path, name) => {
    const file = openSync(path, 'r');
    try {
      const hash = createHash('sha256');
      for (const chunk of chunksOf(file)) hash.update(chunk);
      const digest = hash.digest('hex');
      const baseline = known.get(digest) ?? parseBaseline(linesOf(file), name, dialogs);
      known.set(digest, baseline);
      return baseline;
    } finally {
      closeSync(file);
    }
  };
}
