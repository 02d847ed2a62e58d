import * as z from 'zod';
import { BASELINE_FORMAT, type Baseline, baselineOf, baselineSchema, dialogIdsOf } from './baseline.js';
import { baseline1Schema, migrateBaseline1 } from './baseline-format-1.js';
import { type DialogStore, storedDialogSchema } from './dialog.js';
import { checkStored, damaged, parseStoredJson } from './stored.js';

const FORMAT = { noun: 'baseline', version: BASELINE_FORMAT, remedy: 'Restore it, or delete it to start a new one.' };

const DIALOG_LINE = /^\{"id":"\w+","dialog":/;

const entrySchema = z.object({ id: z.string(), dialog: storedDialogSchema });
const fileSchema = baselineSchema.extend({ dialogs: z.array(entrySchema) });

const idsIn = ({ parts }: Baseline) => Object.values(parts).flatMap(({ cases }) => cases.flatMap(dialogIdsOf));

/** One JSON document: the scores and then the dialogs, each on a line, so that a committed baseline has a readable diff. */
export function* baselineText(baseline: Baseline, dialogs: DialogStore): Generator<string> {
  yield `{"formatVersion":${baseline.formatVersion},"parts":{`;
  for (const [index, [kind, { cases, ...head }]] of Object.entries(baseline.parts).entries()) {
    yield `${index > 0 ? ',' : ''}\n"${kind}":${JSON.stringify(head).slice(0, -1)},"cases":[`;
    for (const [position, item] of cases.entries()) yield `${position > 0 ? ',' : ''}\n${JSON.stringify(item)}`;
    yield '\n]}';
  }
  yield '},\n"dialogs":[';
  for (const [index, id] of [...new Set(idsIn(baseline))].entries())
    yield `${index > 0 ? ',' : ''}\n{"id":${JSON.stringify(id)},"dialog":${dialogs.getJson(id)}}`;
  yield '\n]}\n';
}

/** Opens a baseline of any format, and moves its dialogs into the store. */
export function parseBaseline(lines: Iterable<string>, name: string, dialogs: DialogStore): Baseline {
  const keep = ({ id, dialog }: z.infer<typeof entrySchema>) => dialogs.putJson(id, JSON.stringify(dialog));
  const rest: string[] = [];
  // Dialogs are taken line by line, so that they are never all in memory. A formatter leaves them in the rest.
  for (const line of lines) {
    if (!DIALOG_LINE.test(line)) rest.push(line);
    else {
      const entry = parseStoredJson(line.slice(0, line.lastIndexOf('}') + 1), name, FORMAT);
      keep(checkStored(entry, name, { ...FORMAT, schema: entrySchema }));
    }
  }
  const data = parseStoredJson(rest.splice(0).join('\n'), name, FORMAT);
  if (data?.formatVersion === 1)
    return migrateBaseline1(checkStored(data, name, { ...FORMAT, schema: baseline1Schema }), dialogs);

  const file = checkStored(data, name, { ...FORMAT, schema: fileSchema });
  for (const entry of file.dialogs) keep(entry);
  const baseline = baselineOf(file.parts);
  const missing = idsIn(baseline).find((id) => !dialogs.has(id));
  if (missing) throw damaged(name, FORMAT, `it lacks the dialog ${missing}`);
  return baseline;
}
