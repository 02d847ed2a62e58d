import * as z from 'zod';
import { KINDS, RUN_STATUSES, TRIAL_STATUSES } from './status.js';
import { scoresSchema, trialSchema } from './trial.js';

export const REPORT_FORMAT = 1;

export const originSchema = z.object({
  commit: z.string().nullable(),
  /** The workflow run and its attempt, in GitHub Actions. */
  runId: z.number().optional(),
  attempt: z.number().optional(),
});

export const bindingsSchema = z.record(z.string(), z.string());

const usage = z.object({
  requests: z.number(),
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  /** Includes reservations that no reported usage settled. */
  usd: z.number(),
});

const caseBaseline = z.object({
  overall: z.number().optional(),
  delta: z.number().optional(),
  verdict: z.enum(['unchanged', 'improved', 'regressed', 'new', 'edited', 'accepted', 'not_compared']),
  reason: z.string().optional(),
});

const caseResult = z.object({
  id: z.string(),
  kind: z.enum(KINDS),
  description: z.string().optional(),
  file: z.string(),
  /** Given for the cases that need a look. */
  line: z.int().optional(),
  rubric: z.string().optional(),
  thresholds: scoresSchema,
  /** The wording of the criteria, by id. */
  criteria: z.record(z.string(), z.string()),
  status: z.enum(TRIAL_STATUSES),
  /** Means over the trials. */
  scores: scoresSchema,
  baseline: caseBaseline.optional(),
  trials: z.array(trialSchema),
});

const modelLabel = z.object({
  model: z.string(),
  /** The server said that it is a stand-in and no real model. */
  standIn: z.boolean(),
});

const suiteFacts = z.object({
  config: z.string(),
  /** Before any filter. */
  totalCases: z.int(),
  app: modelLabel.extend({ type: z.enum(['model', 'http', 'module']) }),
  judge: modelLabel.optional(),
  rubrics: z.array(z.object({ id: z.string(), scores: z.array(z.string()), overall: z.string() })),
  budget: z.object({ maxUsd: z.number(), maxRequests: z.number().optional() }),
  plan: z.object({ cases: z.int(), trials: z.int(), leastRequests: z.int(), mostUsd: z.number() }),
});

const comparison = z.object({
  rule: z.enum(['fixed', 'confirmed']),
  /** The accepted run, or null on a first run. */
  against: z.object({ commit: z.string().nullable(), startedAt: z.string() }).nullable(),
  /** The bindings that differ from the accepted run's. */
  changed: z.array(z.string()),
  updated: z.boolean(),
});

export const reportSchema = z.object({
  formatVersion: z.literal(REPORT_FORMAT),
  status: z.enum(RUN_STATUSES),
  reasons: z.array(z.string()),
  warnings: z.array(z.string()),
  /** Bad input, with its place. Each is among `reasons` too. */
  problems: z.array(z.object({ message: z.string(), file: z.string().optional(), line: z.int().optional() })),
  hostAcceptance: z.literal('not_tested'),
  ...originSchema.shape,
  startedAt: z.string(),
  finishedAt: z.string(),
  bindings: bindingsSchema,
  usage,
  totals: z.object({
    cases: z.int(),
    passed: z.int(),
    failed: z.int(),
    errors: z.int(),
    notRun: z.int(),
    compared: z.int(),
    regressions: z.int(),
    meanOverall: z.number().nullable(),
  }),
  suite: suiteFacts.optional(),
  comparison: comparison.optional(),
  cases: z.array(caseResult),
});

export type Origin = z.infer<typeof originSchema>;
export type Bindings = z.infer<typeof bindingsSchema>;
export type Usage = z.infer<typeof usage>;
export type CaseBaseline = z.infer<typeof caseBaseline>;
export type CaseResult = z.infer<typeof caseResult>;
export type SuiteFacts = z.infer<typeof suiteFacts>;
export type Comparison = z.infer<typeof comparison>;
export type Report = z.infer<typeof reportSchema>;

export const NO_USAGE: Usage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, usd: 0 };
