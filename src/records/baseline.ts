import * as z from 'zod';
import { sha256 } from '../hash.js';
import { bindingsSchema, originSchema, trendPointSchema } from './report.js';
import { snapshotSchema } from './snapshot.js';
import { KINDS } from './status.js';
import { parseStored } from './stored.js';
import { eventSchema } from './transcript.js';
import { scoresSchema } from './trial.js';

const BASELINE_FORMAT = 1;

/** The overall scores of accepted runs, each a list of its trials'. */
const history = z.object({
  reference: z.array(z.array(z.number())),
  recent: z.array(z.array(z.number())),
  /** How many runs in a row were kept out, for a drop that was neither proven nor cleared. */
  doubts: z.int().optional(),
});

const acceptedCase = z.object({
  id: z.string(),
  /** Hash of the input, expectations, rubric and judge. Scores compare only where it is the same. */
  fingerprint: z.string(),
  definition: bindingsSchema,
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
  /** The transcript of its last accepted trial that passed. */
  events: z.array(eventSchema).optional(),
});

const part = z.object({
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

const baselineSchema = z.object({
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

/** One case to a line, so that a committed baseline has a readable diff. */
export function* baselineText({ formatVersion, parts }: Baseline): Generator<string> {
  yield `{"formatVersion":${formatVersion},"parts":{`;
  for (const [index, [kind, { cases, ...head }]] of Object.entries(parts).entries()) {
    yield `${index > 0 ? ',' : ''}\n"${kind}":${JSON.stringify(head).slice(0, -1)},"cases":[`;
    for (const [position, item] of cases.entries()) yield `${position > 0 ? ',' : ''}\n${JSON.stringify(item)}`;
    yield '\n]}';
  }
  yield '}}\n';
}

export function parseBaseline(text: string, name: string): Baseline {
  return parseStored(text, name, {
    noun: 'baseline',
    version: BASELINE_FORMAT,
    schema: baselineSchema,
    remedy: 'Restore it, or delete it to start a new one.',
  });
}

export type BaselineParser = (bytes: Buffer, name: string) => Baseline;

/** A store reads again before it saves, and mostly finds the same bytes. They give the same object, not a second copy. */
export function baselineParser(): BaselineParser {
  const known = new Map<string, Baseline>();
  return (bytes, name) => {
    const hash = sha256(bytes);
    const baseline = known.get(hash) ?? parseBaseline(bytes.toString(), name);
    known.set(hash, baseline);
    return baseline;
  };
}

/** Workflow runs are ordered by id, because a re-run of an old one starts late but tests old code. */
export function isLater({ run: a }: BaselinePart, { run: b }: BaselinePart): boolean {
  if (a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId) return a.runId > b.runId;
  return a.startedAt > b.startedAt;
}
