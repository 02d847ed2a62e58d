import { parse } from 'csv-parse/sync';
import { messageOf, type Problem, Refusal } from '../../errors.js';
import { suggest } from '../nearest.js';
import type { Entry } from './entry.js';
import { readYaml } from './yaml.js';

export interface Row {
  cells: string[];
  line: number;
}

/** The rows that hold something, with the delimiter that the first of them uses most. */
export function readRows(text: string, file: string): Row[] {
  const [hint = '', declared] = /^sep=(.)\n/i.exec(text) ?? [];
  const header = /^.*[\p{L}\d].*$/mu.exec(text.slice(hint.length))?.[0] ?? '';
  const [delimiter] = [',', ';', '\t'].sort((a, b) => header.split(b).length - header.split(a).length);
  const rows: Row[] = [];
  let lastLine = hint ? 1 : 0;
  try {
    parse(text, {
      delimiter: declared ?? delimiter,
      from_line: lastLine + 1,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      on_record: (cells: string[], { lines }) => {
        if (cells.some((cell) => cell.trim()))
          rows.push({ cells: cells.map((cell) => cell.trim()), line: lastLine + 1 });
        lastLine = lines;
        return null;
      },
    });
  } catch (error) {
    throw new Refusal([{ file, line: lastLine + 1, message: `not valid CSV: ${messageOf(error)}` }]);
  }
  return rows;
}

/** A column's name, whatever its case, spaces, hyphens and underscores. */
export const columnKey = (header: string) => header.toLowerCase().replace(/[\s_-]/g, '');

type ReadCell = (cell: string, file: string, line: number, key: string) => unknown;

const asText: ReadCell = (cell) => cell;
const asYaml: ReadCell = (cell, file, line, key) => {
  const [entry] = readYaml(`${key}:\n${cell.replace(/^/gm, ' ')}`, file, line - 1);
  return (entry?.value as Record<string, unknown> | undefined)?.[key];
};
const splitOn =
  (separator: RegExp): ReadCell =>
  (cell, ...place) =>
    /^\[.*\]$/s.test(cell) ? asYaml(cell, ...place) : cell.split(separator).filter(Boolean);

const COLUMNS: Record<string, ReadCell> = {
  id: asText,
  description: asText,
  kind: (cell) => cell.toLowerCase(),
  tags: splitOn(/\s*[,;\n]\s*/),
  'input.userMessage': asText,
  'input.previousMessages': splitOn(/\s*\n\s*/),
  'input.context': asText,
  'input.turns': asYaml,
  expectedBehavior: asText,
  rubric: asText,
  criteria: splitOn(/\s*\n\s*/),
  assert: asYaml,
  skipRules: splitOn(/\s*[,;\n]\s*/),
  // A spreadsheet saves TRUE and FALSE. Any other word is refused by the schema.
  strict: (cell) => (/^(true|false)$/i.test(cell) ? cell.toLowerCase() === 'true' : cell),
  repetitions: asText,
  fixture: asText,
};

interface Column {
  path: string[];
  read: ReadCell;
}

function columnFor(header: string): Column | undefined {
  const [, group, member = ''] = /^(?:input\.)?(thresholds|context)\.(.+)$/i.exec(header) ?? [];
  if (group?.toLowerCase() === 'context') return { path: ['input', 'context', member], read: asText };
  if (group) return { path: ['thresholds', member.toLowerCase()], read: asText };
  const key = columnKey(header);
  const found = Object.entries(COLUMNS).find(([name]) => [key, `input.${key}`].includes(name.toLowerCase()));
  return found && { path: found[0].split('.'), read: found[1] };
}

/** For notes such as an owner. */
const isOwnColumn = (header: string) => /^x-/i.test(header);

function headerProblems(header: Row, columns: (Column | undefined)[], file: string): Problem[] {
  const valid = [...Object.keys(COLUMNS).map((name) => name.replace('input.', '')), 'thresholds.overall'];
  const paths = columns.map((column) => `${column?.path.join('.')}.`);
  const overlap = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);
  return header.cells.flatMap((cell, index) => {
    const at = { file, line: header.line };
    const unknown = `unknown column "${cell}".${suggest(cell, valid)} A column of your own must start with x-.`;
    if (!columns[index]) return cell && !isOwnColumn(cell) ? [{ ...at, message: unknown }] : [];
    const repeats = paths.slice(0, index).some((path) => overlap(path, paths[index] ?? ''));
    return repeats ? [{ ...at, message: `the column "${cell}" repeats an earlier one.` }] : [];
  });
}

/** One case for each row, under a header that names the case's keys. */
export function readCsv(text: string, file: string): Entry[] {
  const [header, ...rows] = readRows(text, file);
  if (!header) return [];
  const columns = header.cells.map(columnFor);
  const below = columns.some(Boolean) ? undefined : rows.find(({ cells }) => cells.filter(columnFor).length > 1);
  if (below) {
    const message = `the header must be the first row. Delete the rows above line ${below.line}.`;
    throw new Refusal([{ file, line: header.line, message }]);
  }
  const problems = headerProblems(header, columns, file);
  if (problems.length > 0) throw new Refusal(problems);

  // Exports that were joined repeat their header.
  const caseRows = rows.filter(({ cells }) => cells.join() !== header.cells.join());
  const entries = caseRows.map(({ cells, line }) => {
    const value: Record<string, unknown> = {};
    for (const [index, cell] of cells.entries()) {
      const column = columns[index];
      if (cell && column) setAt(value, column.path, column.read(cell, file, line, column.path.at(-1) as string));
      else if (cell && !isOwnColumn(header.cells[index] ?? '')) {
        problems.push({
          file,
          line,
          message: `cell ${index + 1} has no header. Quote a text that holds the delimiter.`,
        });
      }
    }
    return { value, source: { file, lineOf: () => line } };
  });
  if (problems.length > 0) throw new Refusal(problems);
  return entries;
}

function setAt(target: Record<string, unknown>, [key = '', ...rest]: string[], value: unknown): void {
  if (rest.length === 0) target[key] = value;
  else {
    target[key] ??= {};
    setAt(target[key] as Record<string, unknown>, rest, value);
  }
}
