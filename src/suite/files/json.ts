import { messageOf, type Problem, Refusal } from '../../errors.js';
import type { Entry } from './entry.js';
import { restoreText } from './typed-text.js';
import { lineFinder, readYaml } from './yaml.js';

const parse = (text: string) => restoreText(JSON.parse(text), () => undefined);

export function readJson(text: string, file: string): Entry[] {
  const lineOf = lineFinder(text);
  try {
    return [{ value: parse(text), source: { file, lineOf: (path) => lineOf(0, path) } }];
  } catch (error) {
    throw new Refusal([{ file, line: faultyLine(text, error), message: `not valid JSON: ${messageOf(error)}` }]);
  }
}

/** V8 gives the position of some faults only; JSON is YAML, whose parser places most others. */
function faultyLine(text: string, error: unknown): number | undefined {
  const position = /at position (\d+)/.exec(messageOf(error))?.[1];
  if (position) return text.slice(0, Number(position)).split('\n').length;
  try {
    readYaml(text, '');
    return undefined;
  } catch (yamlError) {
    return (yamlError as Refusal).problems?.[0]?.line;
  }
}

export function readJsonLines(text: string, file: string): Entry[] {
  const problems: Problem[] = [];
  const entries = text.split('\n').flatMap((row, index) => {
    if (!row.trim()) return [];
    try {
      return [{ value: parse(row), source: { file, lineOf: () => index + 1 } }];
    } catch (error) {
      problems.push({ file, line: index + 1, message: `not valid JSON: ${messageOf(error)}` });
      return [];
    }
  });
  if (problems.length > 0) throw new Refusal(problems);
  return entries;
}
