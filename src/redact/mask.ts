import { isRecord, parseJson, stringsIn } from '../json.js';
import { LIMITS } from '../limits.js';
import { type Event, isPublic } from '../records/transcript.js';
import { withinRegexLimit } from '../time-limit.js';
import { type CredentialFinder, looksGenerated, spellingsOf } from './credentials.js';
import { ValueIndex } from './value-index.js';

declare const redacted: unique symbol;
/** Has passed the redactor. Whatever writes a file or a log accepts nothing else. */
export type Redacted<T> = T & { readonly [redacted]: true };

export interface Rules {
  finder: CredentialFinder;
  known: ValueIndex;
  patterns: RegExp[];
}

export const PLACEHOLDER = /\[redacted:\d+\]/g;
const HIDDEN_META = '[redacted]';

/** In our own records, these keys hold the app's data, whose keys are searched too. */
const DATA_KEYS = new Set(['args', 'value']);
/** And these hold our fixed words, names, hashes and dates, which a secret or pattern that matches by chance must not break. */
const OWN_KEYS = new Set(
  'type actor role status verdict kind purpose outcome review hostAcceptance id rubric commit startedAt finishedAt failingSince'.split(
    ' ',
  ),
);
const OWN_RECORDS = new Set(['bindings', 'selection']);

/** Hides values behind numbered placeholders, so that equal values stay visibly equal. */
export class Mask {
  readonly #rules: Rules;
  readonly #learnt = new Set<string>();
  readonly #found = new ValueIndex();
  readonly #numbers = new Map<string, number>();

  constructor(rules: Rules) {
    this.#rules = rules;
  }

  /** A redacted copy of one of our records. */
  record<T>(value: T): Redacted<T> {
    this.#search(value, false);
    if (this.#rules.patterns.length > 0) this.#searchPatterns(stringsIn(value));
    return this.#hide(value, false) as Redacted<T>;
  }

  /**
   * Also hides what `_meta` holds wherever it turns up, such as in a widget's arguments. Plain words that the
   * public dialog says as well are no secret: a card's answer must stay readable where the user gives it.
   */
  events(events: Event[]): Redacted<Event[]> {
    const hidden = events.flatMap((event) => (event.type === 'tool' ? stringsIn(event.result?._meta) : []));
    if (hidden.length > 0) {
      const words = new ValueIndex();
      for (const value of hidden) if (!looksGenerated(value)) words.add(value);
      const shown = events
        .filter(isPublic)
        .flatMap((event) =>
          stringsIn(event.type === 'tool' ? [event.args, event.result?.value, event.result?.text] : event),
        );
      const said = new Set(shown.flatMap((text) => words.occurrences(text).map(({ value }) => value)));
      for (const event of events) if (event.type === 'tool' && !event.refused) said.add(event.name);
      for (const value of hidden) if (!said.has(value)) this.learn(value);
    }
    return this.record(events);
  }

  learn(value: string): void {
    if (this.#learnt.has(value) || value.startsWith('[redacted')) return;
    this.#learnt.add(value);
    for (const spelling of spellingsOf(value)) this.#found.add(spelling, value);
  }

  #searchPatterns(texts: string[]): void {
    const matches = withinRegexLimit('A pattern in redact.patterns', () =>
      texts.flatMap((text) => this.#rules.patterns.flatMap((pattern) => text.match(pattern) ?? [])),
    );
    for (const match of matches) this.learn(match);
  }

  #search(value: unknown, inData: boolean, depth = 0): void {
    // Only JSON inside a string can be deeper, and its text is searched as well.
    if (depth > 2 * LIMITS.nesting) return;
    if (typeof value === 'string') {
      for (const credential of this.#rules.finder.findIn(value)) this.#learnNamed(credential);
      if (/^\s*[[{]/.test(value)) this.#search(parseJson(value), true, depth + 1);
    } else if (Array.isArray(value)) {
      for (const item of value) this.#search(item, inData, depth + 1);
    } else if (isRecord(value)) {
      for (const [key, item] of Object.entries(value)) {
        if (inData) this.#search(key, true);
        if (inData && this.#isHiddenKey(key)) this.#learnNamed(item);
        this.#search(item, inData || DATA_KEYS.has(key) || key === '_meta', depth + 1);
      }
    }
  }

  /** A short plain word, as in `session: "morning"`, is hidden in its place but left alone in prose. */
  #learnNamed(value: unknown, depth = 0): void {
    if (typeof value === 'string' || typeof value === 'number') {
      if (!/^(.{0,5}|[a-z]{0,7})$/.test(String(value))) this.learn(String(value));
    } else if (typeof value === 'object' && value && depth < LIMITS.nesting) {
      for (const part of Object.values(value)) {
        if (typeof part === 'object') this.#learnNamed(part, depth + 1);
        else if (typeof part === 'string' && looksGenerated(part)) this.learn(part);
      }
    }
  }

  #isHiddenKey(key: string): boolean {
    return key === '_meta' || this.#rules.finder.isCredentialKey(key);
  }

  #hide(value: unknown, inData: boolean): unknown {
    if (typeof value === 'string') return this.#hideInText(value);
    if (typeof value === 'number' && inData && this.#learnt.has(String(value))) return this.#placeholder(String(value));
    if (Array.isArray(value)) return value.map((item) => this.#hide(item, inData));
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => {
      if (key === '_meta') return [key, item === undefined ? item : HIDDEN_META];
      if (!inData && OWN_RECORDS.has(key)) return [key, item];
      if (!inData) return [key, OWN_KEYS.has(key) && !isRecord(item) ? item : this.#hide(item, DATA_KEYS.has(key))];
      const isNamed = typeof item === 'string' && item !== '' && this.#isHiddenKey(key);
      return [this.#hideInText(key), isNamed ? this.#placeholder(item) : this.#hide(item, true)];
    });
    return Object.fromEntries(entries);
  }

  #hideInText(text: string): string {
    const hits = [...this.#rules.known.occurrences(text), ...this.#found.occurrences(text)];
    if (hits.length === 0) return text;
    let result = '';
    let done = 0;
    for (const { start, end, value } of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start >= done) result += text.slice(done, start) + this.#placeholder(value);
      done = Math.max(done, end);
    }
    return result + text.slice(done);
  }

  #placeholder(value: string): string {
    if (/^\[redacted:\d+\]$/.test(value)) return value;
    if (!this.#numbers.has(value)) this.#numbers.set(value, this.#numbers.size + 1);
    return `[redacted:${this.#numbers.get(value)}]`;
  }
}
