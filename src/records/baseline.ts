import * as z from 'zod';
import { bindingsSchema, originSchema, trendPointSchema } from './report.js';
import { snapshotSchema } from './snapshot.js';
import { KINDS } from './status.js';
import { scoresSchema } from './trial.js';

export const BASELINE_FORMAT = 2;

/** The overall scores of accepted runs, each a list of its trials'. */
const history = z.object({
  reference: z.array(z.array(z.number())),
  recent: z.array(z.array(z.number())),
  /** How many runs in a row were kept out, for a drop that was neither proven nor cleared. */
  doubts: z.int().optional(),
});

export const acceptedCase = z.object({
  id: z.string(),
  definition: bindingsSchema,
  /** Only on a case that 1.0 accepted. It tells the rest of what 1.0 hashed. */
  fingerprint: z.string().optional(),
  /** The last accepted runs, oldest first. */
  statuses: z.array(z.enum(['passed', 'failed'])),
  /** It passed, or failed once and then passed most of its further trials. */
  passing: z.boolean(),
  failingSince: z.string().optional(),
  scores: scoresSchema,
  history,
  thresholds: scoresSchema,
  /** The ids of the suite rules that applied. */
  rules: z.array(z.string()),
  controls: z.int(),
  /** How long a trial takes, so that the longest can start first. */
  durationMs: z.number(),
  /** The dialog of its last accepted trial that passed. */
  recording: z.string().optional(),
});

export const part = z.object({
  run: originSchema.extend({ startedAt: z.string() }),
  bindings: bindingsSchema,
  snapshot: snapshotSchema,
  /** Hash of each rubric's text, by id. */
  rubrics: z.record(z.string(), z.string()),
  /** The settings that loosen the gate as they rise. */
  allowances: z.record(z.string(), z.number()),
  /** Some case has given different scores for the same app. */
  noisy: z.boolean(),
  trend: z.array(trendPointSchema),
  cases: z.array(acceptedCase),
});

export const baselineSchema = z.object({
  formatVersion: z.literal(BASELINE_FORMAT),
  parts: z.partialRecord(z.enum(KINDS), part),
});

export type History = z.infer<typeof history>;
export type AcceptedCase = z.infer<typeof acceptedCase>;
export type BaselinePart = z.infer<typeof part>;
export type Baseline = z.infer<typeof baselineSchema>;

export function baselineOf(parts: Baseline['parts']): Baseline {
  return { formatVersion: BASELINE_FORMAT, parts };
}

export function dialogIdsOf({ recording }: AcceptedCase): string[] {
  return recording ? [recording] : [];
}

/** Workflow runs are ordered by id, because a re-run of an old one starts late but tests old code. */
export function isLater({ run: a }: BaselinePart, { run: b }: BaselinePart): boolean {
  if (a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId) return a.runId > b.runId;
  return a.startedAt > b.startedAt;
}
