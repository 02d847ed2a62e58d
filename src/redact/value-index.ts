export const SHORTEST_VALUE = 4;

function headAt(text: string, at: number): number {
  const code = (offset: number) => text.charCodeAt(at + offset);
  return (code(0) ^ (code(1) << 7) ^ (code(2) << 14) ^ (code(3) << 21)) & 0x3fffffff;
}

export interface Occurrence {
  start: number;
  end: number;
  value: string;
}

/** Finds many values in one pass over a text. An alternation would cost text × values. */
export class ValueIndex {
  readonly #valueBySpelling = new Map<string, string>();
  readonly #lengthsByHead = new Map<number, number[]>();
  readonly #startsWith = new Uint8Array(128);

  add(spelling: string, value = spelling): void {
    if (spelling.length < SHORTEST_VALUE || this.#valueBySpelling.has(spelling)) return;
    this.#valueBySpelling.set(spelling, value);
    this.#startsWith[spelling.charCodeAt(0) & 127] = 1;
    const head = headAt(spelling, 0);
    const lengths = new Set(this.#lengthsByHead.get(head)).add(spelling.length);
    this.#lengthsByHead.set(
      head,
      [...lengths].sort((a, b) => b - a),
    );
  }

  /** The longest value at each position. They may overlap. */
  occurrences(text: string): Occurrence[] {
    const found: Occurrence[] = [];
    if (this.#valueBySpelling.size === 0) return found;
    for (let start = 0; start + SHORTEST_VALUE <= text.length; start++) {
      if (!this.#startsWith[text.charCodeAt(start) & 127]) continue;
      for (const length of this.#lengthsByHead.get(headAt(text, start)) ?? []) {
        const spelling = text.slice(start, start + length);
        const value = this.#valueBySpelling.get(spelling);
        if (value === undefined) continue;
        found.push({ start, end: start + spelling.length, value });
        break;
      }
    }
    return found;
  }
}
