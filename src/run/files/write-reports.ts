import { statSync } from 'node:fs';
import { join } from 'node:path';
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

export function writeReports(dir: string, report: Redacted<Report>): void {
  replaceFile(join(dir, 'summary.md'), [renderMarkdown(report)]);
  if (report.cases.length > 0 && !isReviewed(dir)) replaceFile(join(dir, 'review.csv'), renderReviewSheet(report));
  replaceFile(join(dir, 'junit.xml'), renderJunit(report));
  replaceFile(join(dir, 'report.html'), renderHtml(report));
  // Last, so that it never says `passed` of a run that ends as an error for want of the others.
  replaceFile(join(dir, 'report.json'), renderJson(report));
}
