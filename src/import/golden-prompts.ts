import { type Conversion, type Draft, isEmpty } from './draft.js';
import type { Block } from './markdown-blocks.js';
import { categoryOf, draftFrom, type Field, leadingQuote, meaningOf } from './prompt-fields.js';

type Heading = Extract<Block, { type: 'heading' }>;
type Line = Extract<Block, { type: 'line' }>;

interface Section {
  /** Its own heading comes last. */
  headings: Heading[];
  blocks: Block[];
}

/** A prompt with what is said about it. */
interface Entry {
  fields: Field[];
  raw: string[];
  /** No label or column says that it is a prompt. */
  isGuess: boolean;
}

function sectionsOf(blocks: Block[]): Section[] {
  let current: Section = { headings: [], blocks: [] };
  const sections = [current];
  for (const block of blocks) {
    if (block.type !== 'heading') current.blocks.push(block);
    // A heading such as "Expected" labels a part of the case above it.
    else if (isPartOfCase(block, current)) current.blocks.push(asLabel(block));
    else {
      current = { headings: [...current.headings.filter(({ level }) => level < block.level), block], blocks: [] };
      sections.push(current);
    }
  }
  return sections;
}

function isPartOfCase({ text, level }: Heading, { headings }: Section): boolean {
  return level > (headings.at(-1)?.level ?? level) && /^(prompt|turn|tools|expected)$/.test(meaningOf(text) ?? '');
}

function asLabel({ text, raw }: Heading): Line {
  return {
    type: 'line',
    text: `${text.replace(/:$/, '')}:`,
    isItem: false,
    isIndented: false,
    followsText: false,
    raw,
  };
}

/** `Label: text`. Without emphasis the label must be a known one, since any sentence may hold a colon. */
function fieldIn({ text }: Line): Field | undefined {
  const [, marks, label, rest = ''] = /^(\*\*|__|)([^:*"“`]{1,40})(?:\1:|:\1)(.*)$/.exec(text) ?? [];
  return label && (marks || meaningOf(label)) ? { label, text: rest.trim() } : undefined;
}

/** `"Prompt" — what to expect`, `Prompt → what to expect`, or the prompt alone. */
function fieldsInItem(text: string): Field[] {
  const lead = leadingQuote(text);
  const isSplit = lead && (/^["“„]/.test(text) || !lead.after) && /^($|[-–—→=:(])/.test(lead.after);
  const [prompt = '', ...expected] = isSplit
    ? [lead.quoted, lead.after.replace(/^([-=]>|[-–—→:])/, '')]
    : text.split(/ (?:→|->|=>) /);
  const isUnclear = !isSplit && expected.length === 0 && (lead || / [-–—] |\)$/.test(text));
  return [
    { label: 'prompt', text: prompt },
    { label: 'expected', text: expected.join(' → ') },
    ...(isUnclear ? [{ label: 'A remark in the prompt', text }] : []),
  ];
}

const hasMeaning = (fields: Field[], ...meanings: string[]) =>
  fields.some(({ label }) => meanings.includes(meaningOf(label) ?? ''));

/** Gathers the blocks of one section into entries. */
class SectionReader {
  readonly entries: Entry[] = [];
  readonly prose: string[] = [];
  #open: Entry | undefined;
  /** The field that began with a bare label, and so takes the list under it. */
  #listing: Field | undefined;

  read(block: Block): void {
    if (block.type === 'table') this.#table(block);
    else if (block.type === 'line') this.#line(block);
    else this.#quote(block.text);
    if (block.type !== 'table') (this.#open?.raw ?? this.prose).push(block.raw);
  }

  #begin(fields: Field[], isGuess: boolean): void {
    this.#open = { fields, raw: [], isGuess };
    this.#listing = undefined;
    this.entries.push(this.#open);
  }

  #table({ head, rows, raw }: Extract<Block, { type: 'table' }>): void {
    if (!head.some((label) => meaningOf(label) === 'prompt')) {
      this.#open?.fields.push({ label: '', text: raw });
      (this.#open?.raw ?? this.prose).push(raw);
      return;
    }
    if (rows.length === 0) this.prose.push(raw);
    for (const cells of rows) {
      const fields = cells.flatMap((text, column) => (text ? { label: head[column] ?? '', text } : []));
      this.entries.push({ fields, raw: [cells.join(' | ')], isGuess: false });
    }
    this.#open = undefined;
  }

  #quote(text: string): void {
    const last = this.#open?.fields.at(-1);
    if (last && last === this.#listing && isEmpty(last.text)) last.text = text;
    else if (!this.#open || this.#open.isGuess) this.#begin([{ label: 'prompt', text }], true);
    else this.#open.fields.push({ label: hasMeaning(this.#open.fields, 'prompt') ? '' : 'prompt', text });
  }

  #field(field: Field): void {
    const fields = this.#open?.fields ?? [];
    const meaning = meaningOf(field.label) ?? '';
    const isNextTurn = /^user$/i.test(field.label);
    const repeats = /^(prompt|id)$/.test(meaning) && !isNextTurn && hasMeaning(fields, meaning);
    if (!this.#open || repeats) this.#begin([field], false);
    else fields.push(field);
    if (isEmpty(field.text)) this.#listing = field;
    else if (meaning !== 'tools') this.#listing = undefined;
  }

  #line(line: Line): void {
    const field = fieldIn(line);
    const last = this.#open?.fields.at(-1);
    const append = (to: Field) => {
      to.text = `${to.text}\n${line.text}`.trim();
    };
    if (field) this.#field(field);
    else if (this.#listing && (line.isItem || isEmpty(this.#listing.text))) append(this.#listing);
    else if (line.isItem && !line.isIndented && (!this.#open || this.#open.isGuess))
      this.#begin(fieldsInItem(line.text), true);
    else if (last && line.followsText && !line.isItem && meaningOf(last.label) === 'expected' && last.text)
      append(last);
    else this.#open?.fields.push({ label: '', text: line.text });
  }
}

function readSection({ headings, blocks }: Section): { drafts: Draft[]; prose: string[] } {
  const reader = new SectionReader();
  for (const block of blocks) reader.read(block);
  const texts = headings.map(({ text }) => text);
  const isGroup = (text: string) => /\b(prompts|queries|questions)\b/i.test(text);
  const isOwnTitle = reader.entries.length === 1 && reader.entries[0]?.raw.length !== 1 && !isGroup(texts.at(-1) ?? '');
  // "Negative balance" is a case's title, not a group of negative prompts.
  const groups = texts.filter(
    (text, index) => !isOwnTitle || index < texts.length - 1 || /^\W*\w+( prompt| case)?\W*$/i.test(text),
  );
  const category = groups.map(categoryOf).findLast(Boolean);
  const place = {
    headings: headings.filter(({ level }) => level > 1).map(({ text }) => text),
    title: isOwnTitle ? texts.at(-1) : undefined,
    category,
  };
  const isCase = ({ fields, isGuess }: Entry) =>
    hasMeaning(fields, 'prompt', 'turn') &&
    (!isGuess ||
      category !== undefined ||
      isGroup(texts.at(-1) ?? '') ||
      hasMeaning(
        fields.filter(({ text }) => !isEmpty(text)),
        'expected',
        'tools',
      ));
  return {
    drafts: reader.entries.filter(isCase).map(({ fields }) => draftFrom(fields, place)),
    prose: [...reader.prose, ...reader.entries.flatMap((entry) => (isCase(entry) ? [] : entry.raw))],
  };
}

/** Golden prompts in tables, in lists, or with a section each. */
export function fromGoldenPrompts(blocks: Block[], source: string): Conversion {
  const sections = sectionsOf(blocks);
  const read = sections.map(readSection);
  const shown = new Set<Heading>();
  const unread = sections.flatMap(({ headings, blocks }, index) => {
    const prose = read[index]?.prose ?? [];
    const isBare = blocks.length === 0 && (sections[index + 1]?.headings.length ?? 0) <= headings.length;
    if (prose.length === 0 && !isBare) return [];
    const fresh = headings.filter((heading) => !shown.has(heading));
    for (const heading of fresh) shown.add(heading);
    return [...fresh.map(({ raw }) => raw), ...prose];
  });
  const task = 'This text was not read as a prompt. Add any prompt or expectation in it to the cases.';
  return {
    source,
    drafts: read.flatMap(({ drafts }) => drafts),
    todo: unread.length > 0 ? [{ task, original: unread.join('\n') }] : [],
    notes: {
      titles: sections.flatMap(({ headings }) =>
        headings.at(-1)?.level === 1 ? headings.map(({ text }) => text) : [],
      ),
    },
  };
}
