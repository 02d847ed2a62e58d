import { asText, isRecord } from '../json.js';
import type { Event, ToolEvent, ToolResult } from '../records/transcript.js';
import type { TurnChoice } from '../suite/schema/check.js';
import { subsetMismatch } from '../values/match.js';
import { isNamed } from '../values/names.js';
import { refuseNearMiss } from '../values/near-miss.js';
import { resolve } from '../values/references.js';
import { picksTurn } from './violation.js';

export interface Picker {
  name?: string[];
  turn?: TurnChoice;
  actor: ToolEvent['actor'];
  args?: Record<string, unknown>;
}

/** A call, and its place among the events: `$from` looks only at what came before it. */
export interface Call extends ToolEvent {
  index: number;
}

export function callsIn(events: readonly Event[]): Call[] {
  return events.flatMap((event, index) => (event.type === 'tool' ? { ...event, index } : []));
}

/** Arguments that are missing or malformed are unknown, not empty: as empty, they would pass every negated check. */
export function argsOf({ name, args }: ToolEvent): unknown {
  if (isRecord(args)) return args;
  const how = args === undefined ? '' : ` as a JSON object (they were ${JSON.stringify(args)})`;
  throw new Error(
    `The app did not report the arguments of ${name}${how}, so they cannot be checked. Check \`app.http.toolCalls.args\`, or return \`args\` from the module.`,
  );
}

export function resultOf({ name, result }: ToolEvent): ToolResult {
  if (result) return result;
  throw new Error(`The app did not report the result of ${name}, so it cannot be checked.`);
}

/** With `passesIfUnpicked`, a call that is not picked can only help the check to pass. */
export function picks(
  { name, turn, actor, args }: Picker,
  call: Call,
  events: readonly Event[],
  { passesIfUnpicked = false } = {},
): boolean {
  if (call.actor !== actor || !picksTurn(turn, call.turn) || (name && !isNamed(call.name, name))) return false;
  if (!args) return true;
  const expected = resolve(args, events, { end: call.index });
  if (passesIfUnpicked) refuseNearMiss(`the arguments of ${call.name}`, expected, argsOf(call));
  return !subsetMismatch(expected, argsOf(call));
}

export function describePicker({ name = ['*'], actor, args }: Picker): string {
  const tools = name.includes('*') ? 'any tool' : name.join(' or ');
  return `${tools}${args ? ` with ${JSON.stringify(args)}` : ''}${actor === 'component' ? ' by the widget' : ''}`;
}

export function describeCall({ name, args }: ToolEvent): string {
  return `${name}(${asText(args ?? {})})`;
}
