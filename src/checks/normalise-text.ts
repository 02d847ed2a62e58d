/** Characters that look or read alike become one, and white space becomes a space, a line break or an empty line. */
export function normalise(text: string): string {
  return (
    text
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .replace(/[‘’‚‛‹›ʼ´]/g, "'")
      // NFKC would turn 10² into 102.
      .replace(/\P{No}+/gu, (part) => part.normalize('NFKC'))
      .replace(/(?!')\p{Quotation_Mark}/gu, '"')
      .replace(/\p{Dash}/gu, '-')
      .replace(/\s{2,}|[^\S \n]/g, (gap) => '\n'.repeat(gap.split('\n', 3).length - 1) || ' ')
  );
}

/** Pairs of marks around a text. A star between digits is a product, and an underscore in a word is part of a name. */
const EMPHASIS = [
  /(?!(?<=\d)\*+\d)(\*{1,3})(?!\s)([^*]+)(?<!\s)(?!(?<=\d)\*+\d)\1/g,
  /(?<![\p{L}\p{N}])(_{1,3})(?!\s)([^_]+)(?<!\s)\1(?![\p{L}\p{N}])/gu,
  /(`{1,2})([^`]+)\1/g,
];

export function withoutEmphasis(text: string): string {
  // Twice, for italic words inside bold ones.
  return [...EMPHASIS, ...EMPHASIS].reduce((rest, marks) => rest.replace(marks, '$2'), text);
}

export type Folding = (text: string) => string;

/** Unicode's full case folding, which JavaScript lacks: ß is ss, and ς is σ. İ is i, and ı stays another letter. */
const foldCase: Folding = (text) =>
  text
    .replaceAll('İ', 'i')
    .replace(/[^ı]+/g, (part) => part.toLowerCase().toUpperCase().toLowerCase())
    .replaceAll('ς', 'σ')
    .normalize('NFC');

/** The ways to ignore case in these texts. Turkish has its own, in which I is the capital of ı. */
export function caseFoldings(...texts: string[]): Folding[] {
  const hasDotlessI = texts.some((text) => text.includes('ı'));
  return hasDotlessI ? [foldCase, (text) => foldCase(text.replaceAll('I', 'ı'))] : [foldCase];
}
