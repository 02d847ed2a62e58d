import { Refusal } from '../../errors.js';
import type { Entry } from './entry.js';
import { readYaml } from './yaml.js';

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*$/m;

/** Splits a Markdown file into its YAML front matter, if it has any, and its body. */
export function readMarkdown(text: string, file: string): { front?: Entry; body: string } {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return { body: text.trim() };
  const rest = text.slice(opening.length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new Refusal([{ file, line: 1, message: 'the front matter is not closed by a `---` line.' }]);
  const [front] = readYaml(rest.slice(0, closing.index), file, opening.split('\n').length);
  return { front, body: rest.slice(closing.index + closing[0].length).trim() };
}
