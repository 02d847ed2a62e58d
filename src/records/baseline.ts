import * as z from 'zod';
import { bindingsSchema, originSchema } from './report.js';
import { KINDS } from './status.js';
import { parseStored } from './stored.js';
import { scoresSchema } from './trial.js';

const BASELINE_FORMAT = 1;

const acceptedCase = z.object({
  id: z.string(),
  /** Hash of the input, expectations, rubric and judge. Scores compare only where it is the same. */
  fingerprint: z.string(),
  status: z.enum(['passed', 'failed']),
  scores: scoresSchema,
});

const part = z.object({
  run: originSchema.extend({ startedAt: z.string() }),
  bindings: bindingsSchema,
  /** Hash of each rubric's text, by id. */
  rubrics: z.record(z.string(), z.string()),
  cases: z.array(acceptedCase),
});

export const baselineSchema = z.object({
  formatVersion: z.literal(BASELINE_FORMAT),
  parts: z.partialRecord(z.enum(KINDS), part),
});

export type AcceptedCase = z.infer<typeof acceptedCase>;
export type BaselinePart = z.infer<typeof part>;
export type Baseline = z.infer<typeof baselineSchema>;

export function baselineOf(parts: Baseline['parts']): Baseline {
  return { formatVersion: BASELINE_FORMAT, parts };
}

export function parseBaseline(text: string, name: string): Baseline {
  return parseStored(text, name, {
    noun: 'baseline',
    version: BASELINE_FORMAT,
    schema: baselineSchema,
    remedy: 'Restore it, or delete it to start a new one.',
  });
}

/** Workflow runs are ordered by id, because a re-run of an old one starts late but tests old code. */
export function isLater({ run: a }: BaselinePart, { run: b }: BaselinePart): boolean {
  if (a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId) return a.runId > b.runId;
  return a.startedAt > b.startedAt;
}
