import * as z from 'zod';
import { sha256 } from '../hash.js';
import { BASELINE_FORMAT, type Baseline, baselineOf, baselineSchema, dialogIdsOf } from './baseline.js';
import { baseline1Schema, migrateBaseline1 } from './baseline-format-1.js';
import { type DialogStore, storedDialogSchema } from './dialog.js';
import { checkStored, damaged, parseStoredJson } from './stored.js';

const FORMAT = { noun: 'baseline', version: BASELINE_FORMAT, remedy: 'Restore it, or delete it to start a new one.' };

const DIALOGS_BEGIN = '},\n"dialogs":[';
const DIALOGS_END = '\n]}\n';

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
  yield DIALOGS_BEGIN;
  for (const [index, id] of [...new Set(idsIn(baseline))].entries())
    yield `${index > 0 ? ',' : ''}\n{"id":${JSON.stringify(id)},"dialog":${dialogs.getJson(id)}}`;
  yield DIALOGS_END;
}

/** The document with no dialog in it, and a line for each. One that a formatter has laid out anew stays in one piece. */
function split(bytes: Buffer): { document: string; lines: Iterable<string> } {
  const [begin, end] = [bytes.indexOf(DIALOGS_BEGIN), bytes.length - DIALOGS_END.length];
  if (begin < 0 || bytes.toString('utf8', end) !== DIALOGS_END) return { document: bytes.toString(), lines: [] };
  const first = begin + DIALOGS_BEGIN.length;
  function* lines() {
    for (let at = first; at < end; ) {
      const next = bytes.indexOf('\n', at + 1);
      yield bytes.toString('utf8', at + 1, next < end ? next - ','.length : next);
      at = next;
    }
  }
  return { document: bytes.toString('utf8', 0, first) + DIALOGS_END, lines: lines() };
}

/** Opens a baseline of any format, and moves its dialogs into the store. */
export function parseBaseline(bytes: Buffer, name: string, dialogs: DialogStore): Baseline {
  const { document, lines } = split(bytes);
  const data = parseStoredJson(document, name, FORMAT);
  if (data?.formatVersion === 1)
    return migrateBaseline1(checkStored(data, name, { ...FORMAT, schema: baseline1Schema }), dialogs);

  const file = checkStored(data, name, { ...FORMAT, schema: fileSchema });
  const keep = ({ id, dialog }: z.infer<typeof entrySchema>) => dialogs.putJson(id, JSON.stringify(dialog));
  for (const entry of file.dialogs) keep(entry);
  for (const line of lines)
    keep(checkStored(parseStoredJson(line, name, FORMAT), name, { ...FORMAT, schema: entrySchema }));
  const baseline = baselineOf(file.parts);
  const missing = idsIn(baseline).find((id) => !dialogs.has(id));
  if (missing) throw damaged(name, FORMAT, `it lacks the dialog ${missing}`);
  return baseline;
}

export type BaselineParser = (bytes: Buffer, name: string) => Baseline;

/** A store reads again before it saves, and mostly finds the same bytes. They give the same object, not a second copy. */
export function baselineParser(dialogs: DialogStore): BaselineParser {
  const known = new Map<string, Baseline>();
  return (bytes, name) => {
    const hash = sha256(bytes);
    const baseline = known.get(hash) ?? parseBaseline(bytes, name, dialogs);
    known.set(hash, baseline);
    return baseline;
  };
}
