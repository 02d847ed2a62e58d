import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../errors.js';
import type { DialogStore } from '../../records/dialog.js';
import { parseReport, type Report } from '../../records/report.js';
import { withDialogsStored } from '../../records/report-dialogs.js';

export function readReport(dir: string, dialogs: DialogStore): Report {
  const path = join(dir, 'report.json');
  if (!existsSync(path)) throw new Refusal([{ file: dir, message: "has no report.json. Name a run's folder." }]);
  return withDialogsStored(parseReport(readFileSync(path, 'utf8'), path), dialogs);
}
