import * as core from '@actions/core';
import { Redactor } from '../redact/redactor.js';
import { logSafe } from '../report/escape.js';
import { progressLine } from '../report/text.js';
import type { Job } from '../run/job.js';

/** The action's own messages, which are not in the report. */
export interface Log {
  progress: Job['onProgress'];
  info(message: string): void;
  /** These three go to the job summary as well. */
  note(message: string): void;
  warn(message: string): void;
  error(message: string): void;
  /** Hands over the messages that the summary does not have yet. */
  takeNotes(): string[];
}

export function createLog(secrets: string[]): Log {
  const redactor = new Redactor({ secrets });
  const notes: string[] = [];
  const noting = (write: (line: string) => void) => (message: string) => {
    const text = redactor.text(message);
    notes.push(text);
    write(logSafe(text));
  };
  return {
    progress: (progress) => core.info(progressLine(progress)),
    info: (message) => core.info(logSafe(redactor.text(message))),
    note: noting(core.info),
    warn: noting(core.warning),
    error: noting(core.error),
    takeNotes: () => notes.splice(0),
  };
}
