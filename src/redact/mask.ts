import { isRecord, mapRecord, stringsIn } from '../json.js';
import { LIMITS } from '../limits.js';
import { type Event, isPublic } from '../records/transcript.js';
import { withinRegexLimit } from '../time-limit.js';
import { type CredentialFinder, looksGenerated, spellingsOf } from './credentials.js';
import { jsonIn } from './quoted-json.js';
import { unescaped } from './unescape.js';
import { type Occurrence, ValueIndex } from './value-index.js';

declare const redacted: unique symbol;
/** Has passed the redactor. Whatever writes a file or a log accepts nothing else. */
export type Redacted<T> = T & { readonly [redacted]: true };

export interface Rules {
  finder: CredentialFinder;
  known: ValueIndex;
  /** Values that a trial's error quoted. Such an error may stop the run, and is then told again elsewhere. */
  inErrors: ValueIndex;
  patterns: RegExp[];
}

export const PLACEHOLDER = /\[redacted:\d+\]/g;
const HIDDEN_META = '[redacted]';

/** In our own records, these keys hold the app's data, whose keys are searched too. */
const DATA_KEYS = new Set(['args', 'value']);
/** And these hold our fixed words, names, hashes and dates, which a secret or pattern that matches by chance must not break. */
const OWN_KEYS = new Set(
  'type actor role status verdict kind purpose outcome review replay hostAcceptance id file rule caughtBy rubric scores overall changed nearThreshold commit startedAt finishedAt failingSince change acceptedDialogId failure measure span renamedFrom'.split(
    ' ',
  ),
);
const OWN_RECORDS = new Set(['bindings', 'selection', 'edits', 'definition']);

/** A score or criterion may have such a name too, and then holds a reason. */
function isOwn(key: string, item: unknown): boolean {
  return isRecord(item) ? OWN_RECORDS.has(key) && !('reason' in item) : OWN_KEYS.has(key);
}

function hitsIn(text: string, indexes: ValueIndex[]): Occurrence[] {
  const filled = indexes.filter(({ isEmpty }) => !isEmpty);
  if (filled.length === 0) return [];
  const search = (view: string) => filled.flatMap((index) => index.occurrences(view));
  const decoded = unescaped(text);
  if (!decoded) return search(text);
  const origin = (at: number) => decoded.origins[at] as number;
  const escaped = search(decoded.text).map(({ start, end, value }) => ({
    start: origin(start),
    end: origin(end),
    value,
  }));
  return [...escaped, ...search(text)];
}

/** `quoted` is data inside a string, where a key's value cannot be replaced as a whole. */
type Region = 'own' | 'data' | 'quoted';

/** Hides values behind numbered placeholders, so that equal values stay visibly equal. */
export class Mask {
  readonly #rules: Rules;
  readonly #found = new ValueIndex();
  /** Plain words from `_meta`, which anyone may use by chance. */
  readonly #words = new ValueIndex();
  readonly #numbers = new Map<string, number>();

  readonly #numbersTaken: number;

  constructor(rules: Rules, numbersTaken = 0) {
    this.#numbersTaken = numbersTaken;
    this.#rules = rules;
  }

  /** A redacted copy of one of our records. */
  record<T>(value: T): Redacted<T> {
    return this.#redact(value, [this.#words, this.#rules.inErrors]);
  }

  /** For the judge's question and its answer. Neither was made from `_meta`, and neither may depend on other trials. */
  ofJudge<T>(value: T): Redacted<T> {
    return this.#redact(value, []);
  }

  /** An error can name a credential that the dialog holds without a name, so it is read before the dialog is hidden. */
  noteErrors(errors: string[]): void {
    this.#discover(errors);
  }

  /** An error may stop the run and be told again in its reasons, where this mask is not at hand. */
  shareErrors(errors: string[]): void {
    for (const { value } of errors.flatMap((error) => hitsIn(error, [this.#found]))) {
      if (looksGenerated(value)) this.#learn(value, this.#rules.inErrors);
    }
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
      for (const value of hidden)
        if (!said.has(value)) this.#learn(value, looksGenerated(value) ? this.#found : this.#words);
    }
    return this.#redact(events, [this.#words]);
  }

  #redact<T>(value: T, more: ValueIndex[]): Redacted<T> {
    this.#discover(value);
    return this.#hide(value, false, [this.#rules.known, this.#found, ...more]) as Redacted<T>;
  }

  #discover(value: unknown): void {
    const texts: string[] = [];
    this.#search(value, 'own', texts);
    if (this.#rules.patterns.length > 0) this.#searchPatterns(texts);
  }

  #learn(value: string, index = this.#found): void {
    if (index.has(value) || value.startsWith('[redacted')) return;
    for (const spelling of spellingsOf(value)) index.add(spelling, value);
  }

  #searchPatterns(texts: string[]): void {
    const matches = withinRegexLimit('A pattern in redact.patterns', () =>
      texts.flatMap((text) => this.#rules.patterns.flatMap((pattern) => text.match(pattern) ?? [])),
    );
    for (const match of matches) this.#learn(match);
  }

  /** Learns the credentials in a value, and collects its texts for the patterns. */
  #search(value: unknown, region: Region, texts: string[], depth = 0): void {
    // Only JSON inside a string can be deeper, and its text is searched as well.
    if (depth > 2 * LIMITS.nesting) return;
    if (typeof value === 'string') {
      const decoded = unescaped(value)?.text;
      for (const text of decoded ? [decoded, value] : [value]) {
        texts.push(text);
        for (const credential of this.#rules.finder.findIn(text)) this.#learnNamed(credential);
      }
      this.#search(jsonIn(value), 'quoted', texts, depth + 1);
    } else if (typeof value === 'number') {
      if (region !== 'own') texts.push(String(value));
    } else if (Array.isArray(value)) {
      for (const item of value) this.#search(item, region, texts, depth + 1);
    } else if (isRecord(value)) {
      for (const key of Object.keys(value)) {
        const item = value[key];
        if (region === 'own' && isOwn(key, item)) continue;
        if (region !== 'own') this.#search(key, region, texts, depth + 1);
        if (region !== 'own' && this.#isHiddenKey(key)) this.#learnNamed(item);
        if (region === 'quoted' && key === '_meta') this.#learnNamed(item, () => true);
        const entersData = region === 'own' && (DATA_KEYS.has(key) || key === '_meta');
        this.#search(item, entersData ? 'data' : region, texts, depth + 1);
      }
    }
  }

  /** A short plain word, as in `session: "morning"`, is hidden in its place but left alone in prose. */
  #learnNamed(value: unknown, isSecretPart = looksGenerated, depth = 0): void {
    if (typeof value === 'string' || typeof value === 'number') {
      if (!/^(.{0,5}|[a-z]{0,7})$/.test(String(value))) this.#learn(String(value));
    } else if (typeof value === 'object' && value && depth < LIMITS.nesting) {
      for (const part of Object.values(value)) {
        if (typeof part === 'object') this.#learnNamed(part, isSecretPart, depth + 1);
        else if (typeof part === 'string' && isSecretPart(part)) this.#learn(part);
      }
    }
  }

  #isHiddenKey(key: string): boolean {
    return key === '_meta' || this.#rules.finder.isCredentialKey(key);
  }

  #hide(value: unknown, inData: boolean, indexes: ValueIndex[]): unknown {
    if (typeof value === 'string') return this.#hideInText(value, indexes);
    if (typeof value === 'number' && inData && indexes.some((index) => index.has(String(value))))
      return this.#placeholder(String(value));
    if (Array.isArray(value)) return value.map((item) => this.#hide(item, inData, indexes));
    if (!isRecord(value)) return value;
    if (!inData) {
      return mapRecord(value, (item, key) => {
        if (key === '_meta') return item === undefined ? item : HIDDEN_META;
        return isOwn(key, item) ? item : this.#hide(item, DATA_KEYS.has(key), indexes);
      });
    }
    const entries = Object.entries(value).map(([key, item]) => {
      if (key === '_meta') return [key, HIDDEN_META];
      const isNamed = typeof item === 'string' && item !== '' && this.#isHiddenKey(key);
      return [this.#hideInText(key, indexes), isNamed ? this.#placeholder(item) : this.#hide(item, true, indexes)];
    });
    return Object.fromEntries(entries);
  }

  #hideInText(text: string, indexes: ValueIndex[]): string {
    const hits = hitsIn(text, indexes);
    if (hits.length === 0) return text;
    // A text can pass twice, and its placeholders must come through whole.
    for (const { 0: value, index: start } of text.matchAll(PLACEHOLDER))
      hits.push({ start, end: start + value.length, value });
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
    if (!this.#numbers.has(value)) this.#numbers.set(value, this.#numbersTaken + this.#numbers.size + 1);
    return `[redacted:${this.#numbers.get(value)}]`;
  }
}
