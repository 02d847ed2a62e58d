import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const CHUNK_BYTES = 1 << 16;

/** Each is valid only until the next. */
export function* chunksOf(file: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let at = 0, size = 1; size > 0; at += size) {
    size = readSync(file, buffer, 0, CHUNK_BYTES, at);
    yield buffer.subarray(0, size);
  }
}

export function* linesOf(file: number): Generator<string> {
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

export function withOpenFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, 'r');
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}
