import { parseJson } from '../json.js';
import { compilePattern } from '../pattern.js';
import { splitReasoning } from '../records/inline-reasoning.js';
import { type Event, repliesOf } from '../records/transcript.js';
import type { TextCheck } from '../suite/schema/check.js';
import { withinRegexLimit } from '../time-limit.js';
import { schemaMismatch } from '../values/json-schema.js';
import { caseFoldings } from './normalise-text.js';
import { normalisedPairs, normalisedPatternPairs, type TextPair } from './text-pairs.js';
import { namedTurns, picksTurn, type Violation } from './violation.js';

/** `é` is the same letter whether it is stored as one code point or two. */
const composed = (text: string) => text.normalize('NFC');
const quoted = (value: string | string[]) =>
  [value]
    .flat()
    .map((text) => `"${text}"`)
    .join(', ');

interface TextResult {
  /** Completes "Expected the reply to …". */
  wanted: string;
  holds: boolean;
  detail?: string;
}

/** Compares the texts as they are written, and with `normalised` also in their normal form. */
function test(check: TextCheck, reply: string, normalised = false): TextResult {
  const holdsFor = (value: string, holds: (value: string, text: string) => boolean) => {
    const exact: TextPair = [composed(value), composed(reply)];
    if (holds(...exact)) return true;
    const pairsOf = check.type.endsWith('regex') ? normalisedPatternPairs : normalisedPairs;
    return normalised && pairsOf(...exact).some((pair) => holds(...pair));
  };
  const has = (value: string) => holdsFor(value, (part, text) => text.includes(part));
  switch (check.type) {
    case 'equals':
    case 'not-equals':
      return {
        wanted: `be ${quoted(check.value)}`,
        holds: holdsFor(check.value, (value, text) => text.trim() === value.trim()),
      };
    case 'contains':
    case 'not-contains':
      return { wanted: `contain ${quoted(check.value)}`, holds: has(check.value) };
    case 'icontains':
    case 'not-icontains':
      return {
        wanted: `contain ${quoted(check.value)} in any case`,
        holds: holdsFor(check.value, (value, text) =>
          caseFoldings(value, text).some((fold) => fold(text).includes(fold(value))),
        ),
      };
    case 'starts-with':
    case 'not-starts-with':
      return {
        wanted: `start with ${quoted(check.value)}`,
        holds: holdsFor(check.value, (value, text) => text.trimStart().startsWith(value)),
      };
    case 'contains-any':
    case 'not-contains-any': {
      const found = check.value.filter(has);
      return {
        wanted: `contain any of ${quoted(check.value)}`,
        holds: found.length > 0,
        detail: found.length ? `it has ${quoted(found)}` : undefined,
      };
    }
    case 'contains-all':
    case 'not-contains-all': {
      const missing = check.value.filter((value) => !has(value));
      return {
        wanted: `contain all of ${quoted(check.value)}`,
        holds: missing.length === 0,
        detail: missing.length ? `it lacks ${quoted(missing)}` : undefined,
      };
    }
    case 'regex':
    case 'not-regex':
      return {
        wanted: `match /${check.value}/`,
        holds: withinRegexLimit(`/${check.value}/`, () =>
          holdsFor(check.value, (pattern, text) => compilePattern(pattern).test(text)),
        ),
      };
    case 'is-json':
    case 'not-is-json': {
      const json = parseJson(reply);
      const detail = json !== undefined && check.value ? schemaMismatch(check.value, json) : undefined;
      return {
        wanted: check.value ? 'be JSON that fits the schema' : 'be JSON',
        holds: json !== undefined && !detail,
        detail,
      };
    }
  }
}

/** On the last reply unless turns are chosen. Negated, on every reply. */
export function checkText(check: TextCheck, events: readonly Event[]): Violation | undefined {
  const negated = check.type.startsWith('not-');
  // An app that sends its reasoning shows it to its users, so it can break a negated check. It is still no answer.
  const all = repliesOf(events).map(({ turn, text }) => ({ turn, text: negated ? text : splitReasoning(text).answer }));
  const replies =
    check.turn === undefined && !negated ? all.slice(-1) : all.filter(({ turn }) => picksTurn(check.turn, turn));
  if (!negated) {
    const silent = namedTurns(check.turn).find((turn) => !replies.some((reply) => reply.turn === turn));
    if (silent || replies.length === 0)
      return { turn: silent, reason: 'Expected a reply to check, and there was none.' };
  }
  for (const { turn, text } of replies) {
    const { wanted, holds, detail } = test(check, text);
    // Typography never helps a check to pass: it fails a negated one, and explains why another failed.
    const holdsLoosely = !holds && test(check, text, true).holds;
    if (negated ? !holds && !holdsLoosely : holds) continue;
    const note = holdsLoosely ? 'it does, except for typography or layout' : detail;
    const expected = `Expected the reply ${negated ? 'not ' : ''}to ${wanted}${note ? ` (${note})` : ''}`;
    return { turn, reason: `${expected}. It was: "${text}"` };
  }
  return undefined;
}
