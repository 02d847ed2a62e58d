import { closeSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../records/report.js';
import type { Redacted } from '../redact/redactor.js';
import { renderJson } from '../report/json.js';
import { renderJunit } from '../report/junit.js';
import { renderMarkdown } from '../report/markdown.js';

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
  } finally {
    closeSync(file);
  }
  renameSync(draft, path);
}

export function writeReports(dir: string, report: Redacted<Report>): void {
  writePieces(join(dir, 'report.json'), renderJson(report));
  writePieces(join(dir, 'summary.md'), [renderMarkdown(report)]);
  writePieces(join(dir, 'junit.xml'), renderJunit(report));
}
