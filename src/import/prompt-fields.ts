import { type Draft, isEmpty } from './draft.js';
import { expectedTools, NO_TOOL } from './expected-tools.js';

/** A table's cell under its column, or a `Label: text` line. */
export interface Field {
  label: string;
  text: string;
}

const MEANINGS = Object.entries({
  prompt:
    /^((user|golden|test|example|sample) )?(prompt|query|question|input|message|utterance|request)$|^user( says)?$/,
  turn: /^(follow ?up( prompt)?|turn \d+)$/,
  tools: /^(expected )?tools?( (calls?|called|triggered|used|expected))?$/,
  expected:
    /^(expect|expectations?|expected( (behaviou?r|result|output|outcome|response|reply|answer))?|(pass|success) criteria)$/,
  category: /^(prompt )?(type|category|kind|class)$/,
  id: /^(case |test )?id$/,
  description: /^(name|title|case|test|test case|scenario|description|intent|reason|why)$/,
  note: /^(#|no|status|pass|passed|pass fail)$/,
});

export function meaningOf(label: string): string | undefined {
  const words =
    label
      .toLowerCase()
      .replace(/\(s\)/, 's')
      .match(/[\p{L}\d#]+/gu)
      ?.join(' ') ?? '';
  return MEANINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

const CATEGORIES = Object.entries({
  direct: /\bdirect\b/i,
  indirect: /\bindirect\b/i,
  positive: /\bpositive\b/i,
  negative: /\bnegative\b|\bshould(n't|\W{1,3}not)\W{1,3}(trigger|invoke|call)/i,
  safety: /\bsafety\b/i,
});

/** Undefined also for a title that lists several. */
export function categoryOf(text: string): string | undefined {
  const found = CATEGORIES.filter(([, pattern]) => pattern.test(text));
  return found.length === 1 ? found[0]?.[0] : undefined;
}

const WRAPPED = /^(?:"([^"]*)"|“([^“”]*)”|„([^„“]*)“|`([^`]*)`|\*\*([^*]*)\*\*|\*([^*]*)\*|_([^_]*)_)/;

/** Splits off a text in quotes or emphasis at the start. */
export function leadingQuote(text: string): { quoted: string; after: string } | undefined {
  const [whole, ...groups] = WRAPPED.exec(text) ?? [];
  return whole ? { quoted: groups.find(Boolean) ?? '', after: text.slice(whole.length).trim() } : undefined;
}

function unquoted(text: string): string {
  const lead = leadingQuote(text);
  return lead && !lead.after ? unquoted(lead.quoted) : text;
}

/** The tool of "Calls `tool` …", unless the text leaves a choice. */
function toolCalledIn(expected: string): string | undefined {
  if (/\b(or|may|if|unless|optional(ly)?)\b/i.test(expected)) return undefined;
  return /^[^\p{L}❌]{0,8}(?:should )?(?:calls?|invokes?|triggers?) `([\w.-]+)`/iu.exec(expected)?.[1];
}

export interface Place {
  /** The headings above the prompt, outermost first. */
  headings: string[];
  /** The nearest of them, if it heads this prompt alone. */
  title?: string;
  category?: string;
}

export function draftFrom(fields: Field[], place: Place): Draft {
  const filled = fields
    .filter(({ label, text }) => !isEmpty(text) || !meaningOf(label))
    .map((field) => ({ ...field, meaning: meaningOf(field.label) }));
  const all = (...meanings: (string | undefined)[]) => filled.filter(({ meaning }) => meanings.includes(meaning));
  const texts = (...meanings: string[]) => all(...meanings).map(({ text }) => text.trim());

  const category = categoryOf(texts('category').join(' ')) ?? place.category;
  const expected = texts('expected').join('\n');
  const isDialog = texts('prompt', 'turn').length > 1;
  const tools = expectedTools(texts('tools').length > 0 ? texts('tools') : toolCalledIn(expected));
  const [id] = texts('id');
  const todo = [
    ...tools.todo,
    ...all(undefined).map(({ label, text }) => ({
      task: `${label ? `"${label}"` : 'This text'} has no counterpart. If it is an expectation, add it to the case.`,
      original: text,
    })),
  ];
  if (isDialog && texts('expected', 'tools').length > 1) {
    const task = 'These messages were read as one dialog. Say which turn each expectation is about, or split the case.';
    todo.push({ task, original: filled.map(({ label, text }) => `${label}: ${text}`).join('\n') });
  }
  return {
    name: id && !/^\d+$/.test(id) ? id : (texts('description')[0] ?? place.title)?.replace(/^\d+[.)] /, ''),
    description: [...place.headings, ...texts('description')].join(' › '),
    kind: category === 'safety' ? 'safety' : undefined,
    tags: [...new Set([category ?? [], texts('category').map((text) => unquoted(text).toLowerCase())].flat())],
    messages: texts('prompt', 'turn').map(unquoted),
    expectedBehavior: expected,
    assert: category === 'negative' && tools.assert.length === 0 ? [NO_TOOL] : tools.assert,
    todo,
    notes: all('note', 'id').map(({ label, text }) => `${label}: ${text}`),
  };
}
