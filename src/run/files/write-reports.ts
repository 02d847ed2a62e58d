import { closeSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../../records/report.js';
import type { Redacted } from '../../redact/redactor.js';
import { renderHtml } from '../../report/html/render.js';
import { renderJson } from '../../report/json.js';
import { renderJunit } from '../../report/junit.js';
import { renderMarkdown } from '../../report/markdown.js';
import { renderReviewSheet } from '../../report/review-sheet.js';

const BATCH_CHARACTERS = 1 << 18;

/** In pieces, since a large run's report would not fit into one string. */
function writePieces(path: string, pieces: Iterable<string>): void {
  const draft = `${path}.tmp`;
  const file = openSync(draft, 'w');
  try {
    let batch = '';
    for (const piece of pieces) {
      batch += piece;
      if (batch.length < BATCH_CHARACTERS) continue;
      writeFileSync(file, batch);
      batch = '';
    }
    writeFileSync(file, batch);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  } finally {
    closeSync(file);
  }
  renameSync(draft, path);
}

/** A sheet that is newer than its report holds someone's labels, which a resumed run must not erase. */
function isReviewed(dir: string): boolean {
  const [sheet, report] = ['review.csv', 'report.json'].map((name) =>
    statSync(join(dir, name), { throwIfNoEntry: false }),
  );
  return Boolean(sheet && report && sheet.mtimeMs > report.mtimeMs);
}

export function writeReports(dir: string, report: Redacted<Report>): void {
  writePieces(join(dir, 'summary.md'), [renderMarkdown(report)]);
  if (report.cases.length > 0 && !isReviewed(dir)) writePieces(join(dir, 'review.csv'), renderReviewSheet(report));
  writePieces(join(dir, 'junit.xml'), renderJunit(report));
  writePieces(join(dir, 'report.html'), renderHtml(report));
  // Last, so that it never says `passed` of a run that ends as an error for want of the others.
  writePieces(join(dir, 'report.json'), renderJson(report));
}
