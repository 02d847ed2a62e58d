import * as z from 'zod';
import { acceptedCase, type Baseline, baselineOf, part } from './baseline.js';
import { type DialogStore, dialogOfTranscript } from './dialog.js';
import { KINDS } from './status.js';
import { eventSchema } from './transcript.js';

const case1 = acceptedCase
  .omit({ recording: true })
  .extend({ fingerprint: z.string(), events: z.array(eventSchema).optional() });

export const baseline1Schema = z.object({
  formatVersion: z.literal(1),
  parts: z.partialRecord(z.enum(KINDS), part.extend({ cases: z.array(case1) })),
});

export function migrateBaseline1({ parts }: z.infer<typeof baseline1Schema>, dialogs: DialogStore): Baseline {
  const migrate = ({ events, ...rest }: z.infer<typeof case1>) => ({
    ...rest,
    recording: events && dialogs.put(dialogOfTranscript(events)),
  });
  return baselineOf(
    Object.fromEntries(Object.entries(parts).map(([kind, old]) => [kind, { ...old, cases: old.cases.map(migrate) }])),
  );
}
