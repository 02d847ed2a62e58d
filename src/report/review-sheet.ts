import { asText } from '../json.js';
import type { Report } from '../records/report.js';
import { type Event, isPublic } from '../records/transcript.js';
import type { Redacted } from '../redact/redactor.js';
import { clipped, csvCell, oneLine } from './escape.js';

const HEADER = ['case', 'trial', 'rubric', 'picked', 'dialog', 'label'];
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** A cell of Excel holds 32,767 characters. */
const LONGEST_DIALOG = 32_000;

function describeEvent(event: Event): string {
  const when = event.turn === 0 ? 'Earlier' : `Turn ${event.turn}`;
  if (event.type === 'user') return `${when}, user: ${event.text}`;
  if (event.type === 'assistant') return `${when}, app: ${event.text}`;
  if (event.type !== 'tool') return `Context: ${asText(event.value)}`;
  const { name, args, result } = event;
  const text = result?.text ? ` ${result.text}` : '';
  return `${when}, tool ${name}: ${asText(args)} → ${asText(result?.value)}${text}`;
}

/** What the judge saw. Further lines are marked, so that a reply can pose neither as a speaker nor as a formula. */
function dialogText(events: readonly Event[]): string {
  const lines = events.filter(isPublic).map((event) => describeEvent(event).split(/\r?\n/).map(oneLine).join('\n> '));
  return clipped(lines.join('\n'), LONGEST_DIALOG).toWellFormed();
}

/** `review.csv`: the trials to label. It leaves out the judge's verdict, which would sway the person. */
export function* renderReviewSheet({ cases }: Redacted<Report>): Generator<string> {
  yield `${BYTE_ORDER_MARK}${HEADER.join(',')}\r\n`;
  for (const { id, rubric = '', trials } of cases) {
    for (const { number, review, events } of trials) {
      if (!review) continue;
      yield `${[oneLine(id), String(number), oneLine(rubric), review, dialogText(events), ''].map(csvCell).join(',')}\r\n`;
    }
  }
}
