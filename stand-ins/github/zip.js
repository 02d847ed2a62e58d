// Just enough of the zip format to plant an artifact in the stand-in, and to look inside an uploaded one.
import { crc32, inflateRawSync } from 'node:zlib';

const SIGNATURES = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50 };

/** Little-endian fields, each given as [bytes, value]. */
function pack(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}

export function zip(files) {
  let contents = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const sizes = pack([4, crc32(data)], [4, data.length], [4, data.length], [2, name.length], [2, 0]);
    const header = Buffer.concat([pack([2, 20], [4, 0], [4, 0]), sizes]);
    const place = pack([6, 0], [4, 0], [4, contents.length]);
    directory = Buffer.concat([directory, pack([4, SIGNATURES.entry], [2, 20]), header, place, name]);
    contents = Buffer.concat([contents, pack([4, SIGNATURES.file]), header, name, data]);
  }
  const count = [2, Object.keys(files).length];
  const end = pack([4, SIGNATURES.end], [4, 0], count, count, [4, directory.length], [4, contents.length], [2, 0]);
  return Buffer.concat([contents, directory, end]);
}

/** Returns `{path: text}`. */
export function unzip(bytes) {
  const files = {};
  let at = bytes.readUInt32LE(bytes.lastIndexOf(pack([4, SIGNATURES.end])) + 16);
  while (bytes.readUInt32LE(at) === SIGNATURES.entry) {
    const [method, nameLength, extraLength, commentLength] = [10, 28, 30, 32].map((n) => bytes.readUInt16LE(at + n));
    const file = bytes.readUInt32LE(at + 42);
    const start = file + 30 + bytes.readUInt16LE(file + 26) + bytes.readUInt16LE(file + 28);
    const data = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
    files[bytes.toString('utf8', at + 46, at + 46 + nameLength)] = String(method === 0 ? data : inflateRawSync(data));
    at += 46 + nameLength + extraLength + commentLength;
  }
  return files;
}
