import { asText } from '../json.js';
import type { Event } from '../records/transcript.js';
import { isNegated, type ToolCheck } from '../suite/schema/check.js';
import { matchFault } from '../values/match.js';
import { isNamed } from '../values/names.js';
import { refuseNearMiss } from '../values/near-miss.js';
import { resolve } from '../values/references.js';
import { argsOf, type Call, callsIn, describeCall, describePicker, type Picker, picks } from './calls.js';
import { type Finding, picksTurn } from './finding.js';

type Of<Type extends ToolCheck['type']> = Extract<ToolCheck, { type: Type }>;
type Negatable<Type extends string> = Extract<ToolCheck, { type: Type | `not-${Type}` }>;

interface Scope {
  events: readonly Event[];
  /** The actor's calls in the turns that the check is about. */
  calls: Call[];
  turn?: number;
  /** A suite rule holds where it picks no call. A case's own check needs one. */
  isRule: boolean;
}

const pickedIn = ({ calls, events }: Scope, picker: Picker, excusesOthers: boolean) =>
  calls.filter((call) => picks(picker, call, events, { excusesOthers }));
const made = ({ calls }: Scope) =>
  calls.length > 0 ? `The calls were: ${calls.map(describeCall).join(', ')}.` : 'No tool was called.';

function used(check: Of<'tool-used'>, scope: Scope): Finding | undefined {
  const picked = pickedIn(scope, check, check.min === 0);
  const { min, max = Number.POSITIVE_INFINITY } = check;
  const [first] = scope.calls;
  if (picked.length < min || picked.length > max) {
    const wanted = min === max ? `exactly ${min}` : picked.length < min ? `at least ${min}` : `at most ${max}`;
    const reason = `Expected ${wanted} call(s) of ${describePicker(check)}, and there were ${picked.length}. ${made(scope)}`;
    return { turn: scope.turn ?? picked[max]?.turn, reason };
  }
  if (!check.first || !first || first === picked[0]) return undefined;
  return {
    turn: first.turn,
    reason: `Expected ${describePicker(check)} to be called first, and ${describeCall(first)} came before.`,
  };
}

export function forbiddenCall(check: Of<'not-tool-used'>, call: Call): Finding {
  return {
    turn: call.turn,
    reason: `Expected no call of ${describePicker(check)}, and ${describeCall(call)} was made.`,
  };
}

function sequence(check: Negatable<'tool-sequence'>, scope: Scope): Finding | undefined {
  const matched: Call[] = [];
  for (const call of scope.calls)
    if (isNamed(call.name, check.value.slice(matched.length, matched.length + 1))) matched.push(call);
  if ((matched.length === check.value.length) !== isNegated(check)) return undefined;
  const order = scope.calls.map(({ name }) => name).join(' → ') || 'no call';
  const reason = `Expected ${isNegated(check) ? 'not ' : ''}the order ${check.value.join(' → ')}, and it was: ${order}.`;
  return { turn: scope.turn ?? (matched.at(-1) ?? scope.calls[0])?.turn, reason };
}

function values(check: Negatable<'tool-args'> | Negatable<'tool-result'>, scope: Scope): Finding | undefined {
  const ofArgs = check.type.endsWith('args');
  const picker = ofArgs ? { ...check, args: undefined } : check;
  const needsCall = !scope.isRule && !isNegated(check);
  const picked = pickedIn(scope, picker, !needsCall);
  if (picked.length === 0 && needsCall) {
    return { turn: scope.turn, reason: `Expected a call of ${describePicker(picker)} to check. ${made(scope)}` };
  }
  for (const call of picked.filter(({ refused }) => ofArgs || !refused)) {
    if (!ofArgs && !call.result)
      throw new Error(`The app did not report the result of ${call.name}, so it cannot be checked.`);
    const value = resolve(ofArgs ? check.args : 'value' in check ? check.value : undefined, scope.events, {
      end: call.index,
    });
    const actual = ofArgs ? argsOf(call) : call.result?.value;
    const fault = matchFault({ value, schema: check.schema }, actual);
    const subject = `the ${ofArgs ? 'arguments' : 'result'} of ${call.name}`;
    if (fault && !isNegated(check)) return { turn: call.turn, reason: `Expected ${subject} to match, and ${fault}.` };
    if (!fault && isNegated(check))
      return { turn: call.turn, reason: `Expected ${subject} not to match, and got ${asText(actual)}.` };
    if (fault) refuseNearMiss(subject, value, actual);
  }
  return undefined;
}

/** An error without a code of its own is known by a word of its message. */
export function isThatError(check: Negatable<'tool-error'>, call: Call, events: readonly Event[]): boolean {
  const { error, value } = call.result ?? {};
  if (!error || !picks(check, call, events, { excusesOthers: isNegated(check) })) return false;
  if (check.code === undefined) return true;
  return error.code === undefined
    ? ` ${asText(value).replace(/[^\w-]+/g, ' ')} `.includes(` ${check.code} `)
    : error.code === check.code;
}

export function describeError({ name, result }: Call): string {
  return `${name} failed${result?.error?.code ? ` with ${result.error.code}` : ''}: ${asText(result?.value)}`;
}

function error(check: Negatable<'tool-error'>, scope: Scope): Finding | undefined {
  const found = scope.calls.find((call) => isThatError(check, call, scope.events));
  if (isNegated(check))
    return found && { turn: found.turn, reason: `Expected no such error, and ${describeError(found)}` };
  const reason = `Expected ${describePicker(check)} to fail${check.code ? ` with ${check.code}` : ''}, and it did not. ${made(scope)}`;
  return found ? undefined : { turn: scope.turn, reason };
}

function checkScope(check: ToolCheck, scope: Scope): Finding | undefined {
  switch (check.type) {
    case 'tool-used':
      return used(check, scope);
    case 'not-tool-used': {
      const [call] = pickedIn(scope, check, true);
      return call && forbiddenCall(check, call);
    }
    case 'tool-sequence':
    case 'not-tool-sequence':
      return sequence(check, scope);
    case 'tool-error':
    case 'not-tool-error':
      return error(check, scope);
    default:
      return values(check, scope);
  }
}

export function checkTools(check: ToolCheck, events: readonly Event[], isRule: boolean): Finding | undefined {
  const calls = callsIn(events).filter((call) => call.actor === check.actor && picksTurn(check.turn, call.turn));
  if (check.turn !== 'each') {
    return checkScope(check, { events, calls, isRule, turn: typeof check.turn === 'number' ? check.turn : undefined });
  }
  // The model has a turn where the user speaks, and the widget where it acts.
  const openings = check.actor === 'model' ? events.filter(({ type, turn }) => type === 'user' && turn > 0) : calls;
  const turns = [...new Set(openings.map(({ turn }) => turn))];
  if (turns.length === 0 && !isRule) return checkScope(check, { events, calls, isRule });
  for (const turn of turns) {
    const finding = checkScope(check, { events, calls: calls.filter((call) => call.turn === turn), turn, isRule });
    if (finding) return finding;
  }
  return undefined;
}
