/** As much of Markdown as lists of prompts use. `raw` is the block as it was written. */
export type MarkdownBlock = { raw: string } & (
  | { type: 'heading'; level: number; text: string }
  | { type: 'quote'; text: string }
  | { type: 'table'; head: string[]; rows: string[][] }
  | { type: 'line'; text: string; isItem: boolean; isIndented: boolean; followsText: boolean }
);

export type Heading = Extract<MarkdownBlock, { type: 'heading' }>;
export type Line = Extract<MarkdownBlock, { type: 'line' }>;
export type Table = Extract<MarkdownBlock, { type: 'table' }>;

const BOLD_HEADING_LEVEL = 7;
const ITEM_MARK = /^\s*([-*+]|\d+[.)])\s+(\[[ xX]\]\s+)?/;

const isDivider = (line = '') => /^[\s|:-]+$/.test(line) && line.includes('|') && line.includes('-');

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) =>
      cell
        .trim()
        .replaceAll('\\|', '|')
        .replace(/<br ?\/?>/gi, '\n'),
    );
}

/** The block that begins at a line which holds something. */
function blockAt(lines: string[], start: number): MarkdownBlock {
  const line = lines[start] ?? '';
  const until = (from: number, ends: (line: string) => boolean) => {
    let end = from;
    while (end < lines.length && !ends(lines[end] ?? '')) end++;
    return end;
  };

  const [, indent = '', fence] = /^(\s*)(`{3,}(?=[^`]*$)|~{3,})/.exec(line) ?? [];
  if (fence) {
    const end = until(start + 1, (next) => next.trim().startsWith(fence));
    const inner = lines
      .slice(start + 1, end)
      .map((next) => (next.startsWith(indent) ? next.slice(indent.length) : next));
    return { type: 'quote', text: inner.join('\n'), raw: lines.slice(start, end + 1).join('\n') };
  }
  if (/^\s*>/.test(line)) {
    const quoted = lines.slice(
      start,
      until(start, (next) => !/^\s*>/.test(next)),
    );
    return {
      type: 'quote',
      text: quoted.map((next) => next.replace(/^\s*> ?/, '')).join('\n'),
      raw: quoted.join('\n'),
    };
  }
  if (line.includes('|') && isDivider(lines[start + 1])) {
    const table = lines.slice(
      start,
      until(start + 2, (next) => !next.includes('|')),
    );
    return { type: 'table', head: cellsOf(line), rows: table.slice(2).map(cellsOf), raw: table.join('\n') };
  }
  const [, marks, title] = /^(#{1,6})\s+(.*)/.exec(line) ?? /^()\*\*([^*]*[^*:])\*\*\s*$/.exec(line) ?? [];
  if (title) return { type: 'heading', level: marks?.length || BOLD_HEADING_LEVEL, text: title.trim(), raw: line };
  return {
    type: 'line',
    text: line.replace(ITEM_MARK, '').trim(),
    isItem: ITEM_MARK.test(line),
    isIndented: /^(\t| {2})/.test(line),
    followsText: Boolean(lines[start - 1]?.trim()),
    raw: line,
  };
}

export function blocksOf(text: string): MarkdownBlock[] {
  const lines = text.split('\n');
  const blocks: MarkdownBlock[] = [];
  for (let at = 0; at < lines.length; ) {
    const block = /^(|-{3,}|\*{3,})$/.test(lines[at]?.trim() ?? '') ? undefined : blockAt(lines, at);
    if (block) blocks.push(block);
    at += block?.raw.split('\n').length ?? 1;
  }
  return blocks;
}

const WRAPPED = /^(?:"([^"]*)"|“([^“”]*)”|„([^„“]*)“|`([^`]*)`|\*\*([^*]*)\*\*|\*([^*]*)\*|_([^_]*)_)/;

/** Splits off a text in quotes or emphasis at the start. */
export function leadingQuote(text: string): { quoted: string; after: string } | undefined {
  const [whole, ...groups] = WRAPPED.exec(text) ?? [];
  return whole ? { quoted: groups.find(Boolean) ?? '', after: text.slice(whole.length).trim() } : undefined;
}

export function unquoted(text: string): string {
  const lead = leadingQuote(text);
  return lead && !lead.after ? unquoted(lead.quoted) : text;
}
