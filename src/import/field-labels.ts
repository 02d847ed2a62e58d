const PATTERNS = {
  prompt:
    /^((user|golden|test|example|sample) )?(prompt|query|question|input|message|utterance|request)$|^user( says)?$/,
  turn: /^(follow ?up( prompt)?|turn \d+)$/,
  tools: /^(expected )?tools?( (calls?|called|triggered|used|expected))?$/,
  expected:
    /^(expect|expectations?|expected( ?(behaviou?r|result|output|outcome|response|reply|answer))?|(pass|success) criteria)$/,
  category: /^(prompt )?(type|category|kind|class)$/,
  id: /^(case |test )?id$/,
  description: /^(name|title|case|test|test case|scenario|description|intent|reason|why)$/,
  number: /^(#|no)$/,
  status: /^(status|pass|passed|pass fail)$/,
};

export type Meaning = keyof typeof PATTERNS;

/** What the name of a column, a label or a key stands for, whatever its case and punctuation. */
export function meaningOf(label: string): Meaning | undefined {
  const words =
    label
      .toLowerCase()
      .replace(/\(s\)/, 's')
      .match(/[\p{L}\d#]+/gu)
      ?.join(' ') ?? '';
  return (Object.keys(PATTERNS) as Meaning[]).find((meaning) => PATTERNS[meaning].test(words));
}

/** A table's cell under its column, or a `Label: text` line. */
export interface Field {
  label: string;
  text: string;
}

export function means(label: string, ...meanings: Meaning[]): boolean {
  const meaning = meaningOf(label);
  return meaning !== undefined && meanings.includes(meaning);
}

export const hasMeaning = (fields: Field[], ...meanings: Meaning[]) =>
  fields.some(({ label }) => means(label, ...meanings));
