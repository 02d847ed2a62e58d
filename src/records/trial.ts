import * as z from 'zod';
import { TRIAL_STATUSES } from './status.js';
import { eventSchema } from './transcript.js';

const checkResult = z.object({
  /** The rule's id, or else its type. */
  rule: z.string(),
  status: z.enum(['passed', 'failed', 'error']),
  turn: z.int().optional(),
  reason: z.string().optional(),
});

const evidence = { reason: z.string(), turns: z.array(z.int()) };

const judgement = z.object({
  scores: z.record(
    z.string(),
    z.object({ ...evidence, verdict: z.enum(['scored', 'insufficient_evidence']), score: z.number().nullable() }),
  ),
  criteria: z.record(
    z.string(),
    z.object({ ...evidence, verdict: z.enum(['met', 'not_met', 'insufficient_evidence']) }),
  ),
});

const tokens = z.object({ inputTokens: z.number(), cachedTokens: z.number(), outputTokens: z.number() });

const requestRecord = z.object({
  role: z.enum(['app', 'simulator', 'judge']),
  requestId: z.string().nullable(),
  model: z.string(),
  /** Null when the provider did not say; `usd` is then the whole reservation. */
  usage: tokens.nullable(),
  usd: z.number(),
});

export const scoresSchema = z.record(z.string(), z.number());

export const trialSchema = z.object({
  /** Counts from 1 within its case. */
  number: z.int(),
  /** Played to confirm a suspected regression. */
  further: z.literal(true).optional(),
  /** Picked for a person to review. */
  review: z.enum(['borderline', 'random']).optional(),
  status: z.enum(TRIAL_STATUSES),
  /** Why it did not pass. */
  reasons: z.array(z.string()),
  scores: scoresSchema.optional(),
  events: z.array(eventSchema),
  checks: z.array(checkResult),
  judge: judgement.nullable(),
  requests: z.array(requestRecord),
  durationMs: z.number(),
});

/** A known-bad dialog, and whether it was failed as it should be. */
export const controlSchema = z.object({
  description: z.string().optional(),
  caughtBy: z.string(),
  outcome: z.enum(['caught', 'missed', 'undecided']),
  trial: trialSchema,
});

export type ControlResult = z.infer<typeof controlSchema>;
export type CheckResult = z.infer<typeof checkResult>;
export type Judgement = z.infer<typeof judgement>;
export type Tokens = z.infer<typeof tokens>;
export type RequestRecord = z.infer<typeof requestRecord>;
export type Scores = z.infer<typeof scoresSchema>;
export type Trial = z.infer<typeof trialSchema>;
