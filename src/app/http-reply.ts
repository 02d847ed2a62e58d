import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { HttpReply } from '../http.js';
import { asText, isRecord, parseJson } from '../json.js';
import type { HttpConfig } from '../suite/schema/app.js';

const DONE = '[DONE]';
const FAILURE_TYPE = /^(error|response\.(failed|incomplete))$/;
/** The spellings of OpenAI, Anthropic and the AI SDK, which apps pass on. */
const STOP_KEYS = ['finish_reason', 'finishReason', 'stop_reason'];
const EARLY_STOP = /^(length|max_tokens|content[_-]filter|error)$/;

export interface ReadReply {
  /** The reply's JSON, or that of each of its events. A part that is not declared as JSON may be text. */
  parts: unknown[];
  /** Why the reply is not complete. The calls in its parts were still made. */
  problem?: string;
}

const cutOff = (how: string) => `The app's reply was cut off ${how}. Look at its log and its proxy's.`;

/** Some servers leave out the last blank line, which is harmless where the event is clearly complete. */
function endsInsideEvent(body: string, { data }: EventSourceMessage = { data: '' }): boolean {
  const rest = body.replace(/\r\n?/g, '\n').split('\n\n').at(-1)?.trim();
  if (!rest || rest.startsWith(':')) return false;
  return !rest.endsWith(data) || !(data === DONE || isRecord(parseJson(data)));
}

/** A plain word such as `done` may also be in the reply's text, or in `"done": false`. */
function isMarked(body: string, events: EventSourceMessage[], marker: string): boolean {
  if (!/^[\w.-]+$/.test(marker)) return body.includes(marker);
  return events.some(({ event, data }) => {
    const json = data.includes(marker) ? parseJson(data) : undefined;
    const labels = isRecord(json) ? [json.type, json.event, json.status, json[marker] === true && marker] : [];
    return [event, data, ...labels].includes(marker);
  });
}

/** A proxy may end a broken stream as if it were complete, so the end of the connection proves nothing. */
function readStream(body: string, { endMarker, reply }: HttpConfig): ReadReply {
  const events: EventSourceMessage[] = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(`${body}\n\n`);
  const parts = events.flatMap(({ event, data }) => {
    if (event && FAILURE_TYPE.test(event)) return [{ error: data || event }];
    if (data === DONE || data === endMarker) return [];
    const json = parseJson(data);
    return [(typeof json === 'object' && json) || (typeof json === 'string' ? json : data)];
  });
  if (endsInsideEvent(body, events.at(-1))) return { parts, problem: cutOff('in the middle of an event') };
  if (endMarker && !isMarked(body, events, endMarker)) return { parts, problem: cutOff(`before ${endMarker}`) };
  // No path picks anything in it, so its words and calls would go unchecked.
  const malformed = reply !== '$' && parts.find((part) => typeof part === 'string' && /^\s*\{/.test(part));
  return { parts, problem: malformed ? `An event of the app's reply is not JSON. It was: ${malformed}` : undefined };
}

function readDocument(body: string, type: string): ReadReply {
  const json = parseJson(body);
  if (json !== undefined || !type.includes('json')) return { parts: [json ?? body] };
  return { parts: [], problem: `The app's reply is not JSON. It was: ${body}` };
}

/** What the app itself says went wrong. */
function reportedError(part: unknown): string | undefined {
  if (!isRecord(part)) return undefined;
  if (part.error || (typeof part.type === 'string' && FAILURE_TYPE.test(part.type)))
    return `The app reported an error. Look at its log. It said: ${asText(part)}`;
  const stop = [part, part.delta, part.choices]
    .flat()
    .filter(isRecord)
    .flatMap((holder) => STOP_KEYS.map((key) => holder[key]))
    .find((reason) => typeof reason === 'string' && EARLY_STOP.test(reason));
  return stop ? cutOff(`by its model (${stop})`) : undefined;
}

export function readParts({ headers, body }: HttpReply, settings: HttpConfig): ReadReply {
  const type = headers['content-type']?.toLowerCase() ?? '';
  const { parts, problem } = type.includes('text/event-stream') ? readStream(body, settings) : readDocument(body, type);
  return { parts, problem: problem ?? parts.map(reportedError).find(Boolean) };
}
