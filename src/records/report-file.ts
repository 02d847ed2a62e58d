import type { DialogStore } from './dialog.js';
import { type CaseResult, parseReport, REPORT_FILE_FORMAT, type Report } from './report.js';
import { storedCase } from './report-dialogs.js';
import { parseStored } from './stored.js';

const CASES_BEGIN = '  "cases": [';
const CASE_LINE = /^ {4}\{".*\},?$/s;
const CASE_FORMAT = { ...REPORT_FILE_FORMAT, schema: REPORT_FILE_FORMAT.schema.shape.cases.element };

/**
 * Opens a report, and moves its dialogs into the store. Cases are taken line by line, so that their dialogs are never
 * all in memory. What a formatter has laid out anew is parsed whole.
 */
export function parseReportLines(lines: Iterable<string>, name: string, dialogs: DialogStore): Report {
  const rest: string[] = [];
  const cases: CaseResult[] = [];
  for (const line of lines) {
    if (rest.at(-1) !== CASES_BEGIN || !CASE_LINE.test(line)) {
      rest.push(line);
      continue;
    }
    // The head comes first, or a case of a later format would be called damaged.
    if (cases.length === 0) parseReport(`${rest.join('\n')}]}`, name);
    cases.push(storedCase(parseStored(line.replace(/,$/, ''), name, CASE_FORMAT), dialogs));
  }
  const file = parseReport(rest.join('\n'), name);
  return { ...file, cases: cases.concat(file.cases.map((item) => storedCase(item, dialogs))) };
}
