import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../errors.js';
import type { DialogStore } from '../../records/dialog.js';
import type { Report } from '../../records/report.js';
import type { Redacted } from '../../redact/redactor.js';
import { renderHtml } from '../../report/html/render.js';
import { renderJson } from '../../report/json.js';
import { renderJunit } from '../../report/junit.js';
import { renderMarkdown } from '../../report/markdown.js';
import { renderReviewSheet } from '../../report/review-sheet.js';
import { replaceFile } from './replace-file.js';

/** A sheet that is newer than its report holds someone's labels, which a resumed run must not erase. */
function isReviewed(dir: string): boolean {
  const [sheet, report] = ['review.csv', 'report.json'].map((name) =>
    statSync(join(dir, name), { throwIfNoEntry: false }),
  );
  return Boolean(sheet && report && sheet.mtimeMs > report.mtimeMs);
}

type Render = (report: Redacted<Report>, dialogs: DialogStore) => Iterable<string>;

/** `report.json` is last, so that the sheet is not newer than it. */
const FILES: [name: string, render: Render][] = [
  ['review.csv', renderReviewSheet],
  ['report.html', renderHtml],
  ['junit.xml', renderJunit],
  ['summary.md', (report) => [renderMarkdown(report)]],
  ['report.json', renderJson],
];

/**
 * Gives the report as it stands. If a file cannot be written, `asError` says what the report becomes, and every
 * file then holds that or is removed: none may say `passed` of a run that ends red.
 */
export function writeReports(
  dir: string,
  report: Redacted<Report>,
  dialogs: DialogStore,
  asError: (fault: string) => Redacted<Report>,
): Redacted<Report> {
  const needsSheet = report.cases.length > 0 && !isReviewed(dir);
  const files = FILES.filter(([name]) => needsSheet || name !== 'review.csv');
  try {
    for (const [name, render] of files) replaceFile(join(dir, name), render(report, dialogs));
    return report;
  } catch (error) {
    const failed = asError(messageOf(error));
    for (const [name, render] of files) {
      const path = join(dir, name);
      try {
        // First, since a full disk has no room for the old file beside the new.
        rmSync(path, { force: true });
        replaceFile(path, render(failed, dialogs));
      } catch {
        // The report already says that files are missing.
      }
    }
    return failed;
  }
}
