import * as z from 'zod';
import { type AcceptedCase, acceptedCase, type Baseline, type BaselinePart, baselineOf, part } from './baseline.js';
import { type DialogStore, dialogOfTranscript } from './dialog.js';
import { caseHistoryFromV1, PART_HISTORY_FROM_V1 } from './history.js';
import { KINDS } from './status.js';
import { eventSchema } from './transcript.js';

const scoresByRun = z.array(z.array(z.number()));

const case1 = acceptedCase.omit({ recording: true, dialogs: true }).extend({
  fingerprint: z.string(),
  statuses: z.array(z.enum(['passed', 'failed'])),
  passing: z.boolean(),
  history: z.object({ reference: scoresByRun, recent: scoresByRun, doubts: z.int().optional() }),
  events: z.array(eventSchema).optional(),
});

const part1 = part.omit({ history: true }).extend({ noisy: z.boolean(), cases: z.array(case1) });

export const baseline1Schema = z.object({ formatVersion: z.literal(1), parts: z.partialRecord(z.enum(KINDS), part1) });

export function migrateBaseline1({ parts }: z.infer<typeof baseline1Schema>, dialogs: DialogStore): Baseline {
  const migrateCase = ({ events, statuses, passing, history, ...rest }: z.infer<typeof case1>): AcceptedCase => {
    const recording = events && dialogs.put(dialogOfTranscript(events));
    return {
      ...rest,
      history: caseHistoryFromV1({ statuses, passing, history }),
      recording,
      // 1.0 kept only a dialog that passed, which is no sample of a case that has failed since.
      dialogs: recording && passing ? [recording] : [],
    };
  };
  const migratePart = ({ noisy: _, cases, ...rest }: z.infer<typeof part1>): BaselinePart => ({
    ...rest,
    history: PART_HISTORY_FROM_V1,
    cases: cases.map(migrateCase),
  });
  return baselineOf(Object.fromEntries(Object.entries(parts).map(([kind, old]) => [kind, migratePart(old)])));
}
