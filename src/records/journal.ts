import * as z from 'zod';
import { Refusal } from '../errors.js';
import { parseJson } from '../json.js';
import { acceptanceSchema, bindingsSchema, selectionSchema, usageSchema } from './report.js';
import { parseStored } from './stored.js';
import { trialSchema } from './trial.js';

export const JOURNAL_FILE = 'journal.jsonl';
export const JOURNAL_FORMAT = 1;

const headSchema = z.object({
  formatVersion: z.literal(JOURNAL_FORMAT),
  startedAt: z.string(),
  bindings: bindingsSchema,
  selection: selectionSchema,
  repetitions: z.int().optional(),
  accept: acceptanceSchema,
  /** The baseline's file, relative to the config, if it is kept in one. */
  baseline: z.string().optional(),
});

const entrySchema = z.union([
  /** A reservation before its request is sent, or its settlement. */
  z.object({ usage: usageSchema.partial() }),
  z.object({ case: z.string(), control: z.literal(true).optional(), trial: trialSchema }),
  z.object({ standIn: z.string() }),
]);

export type JournalHead = z.infer<typeof headSchema>;
export type JournalEntry = z.infer<typeof entrySchema>;

export interface JournalContent {
  head: JournalHead;
  entries: JournalEntry[];
  /** The bytes of its whole lines. A crash can leave a part of another. */
  length: number;
}

export function parseJournal(bytes: Buffer, file: string): JournalContent {
  const remedy = 'Start a new run.';
  let length = bytes.indexOf('\n') + 1;
  const head = parseStored(bytes.toString('utf8', 0, length), file, {
    noun: 'journal',
    version: JOURNAL_FORMAT,
    schema: headSchema,
    remedy,
  });
  const entries: JournalEntry[] = [];
  for (let end = bytes.indexOf('\n', length); end >= 0; end = bytes.indexOf('\n', length)) {
    const { data } = entrySchema.safeParse(parseJson(bytes.toString('utf8', length, end)));
    // Skipping it could lose a failure or a cost.
    if (!data) throw new Refusal([{ file, line: entries.length + 2, message: `this journal is damaged. ${remedy}` }]);
    entries.push(data);
    length = end + 1;
  }
  return { head, entries, length };
}
