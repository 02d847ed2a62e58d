import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { HttpReply } from '../http.js';
import { isRecord, parseJson } from '../json.js';

const DONE = '[DONE]';

const cutOff = (how: string) => new Error(`The app's reply was cut off ${how}. Look at its log and its proxy's.`);

/** A proxy may end a broken stream as if it were whole, so the end of the connection proves nothing. */
function eventsOf(body: string, endMarker: string | undefined): EventSourceMessage[] {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  parser.feed(`${body}\n\n`);
  // Some servers leave out the last blank line, which is harmless where the event is plainly whole.
  const rest = body.replace(/\r\n?/g, '\n').split('\n\n').at(-1)?.trim();
  if (rest && !rest.startsWith(':')) {
    const { data = '' } = events.at(-1) ?? {};
    if (!rest.endsWith(data) || !(data === DONE || isRecord(parseJson(data))))
      throw cutOff('in the middle of an event');
  }
  if (endMarker && !body.includes(endMarker)) throw cutOff(`before ${endMarker}`);
  return events;
}

/** The reply's JSON, or that of each of its events. What does not claim to be JSON may be text. */
export function partsOf({ headers, body }: HttpReply, endMarker: string | undefined): unknown[] {
  const type = headers['content-type']?.toLowerCase() ?? '';
  if (!type.includes('text/event-stream')) {
    const json = parseJson(body);
    if (json === undefined && type.includes('json')) throw new Error(`The app's reply is not JSON. It was: ${body}`);
    return [json ?? body];
  }
  return eventsOf(body, endMarker).flatMap(({ event, data }) => {
    if (event === 'error') return [{ error: data || event }];
    if (data === DONE || data === endMarker) return [];
    const json = parseJson(data);
    return [(typeof json === 'object' && json) || (typeof json === 'string' ? json : data)];
  });
}
