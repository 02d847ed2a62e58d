const SHORTEST_VALUE = 4;

function headAt(text: string, at: number): number {
  const code = (offset: number) => text.charCodeAt(at + offset);
  return (code(0) ^ (code(1) << 7) ^ (code(2) << 14) ^ (code(3) << 21)) & 0x3fffffff;
}

export interface Occurrence {
  start: number;
  end: number;
  value: string;
}

/** Tells a value from most others that start alike, without reading all of it. */
const tailOf = (text: string, start: number, length: number) => headAt(text, start + length - SHORTEST_VALUE) ^ length;

/** Real text needs a step or two for each character. */
const mostSteps = (text: string) => 1_000_000 + 100 * text.length;

/** Finds many values in one pass over a text. An alternation would cost text × values. */
export class ValueIndex {
  readonly #valueBySpelling = new Map<string, string>();
  readonly #lengthsByHead = new Map<number, number[]>();
  readonly #tails = new Set<number>();
  readonly #startsWith: boolean[] = [];

  add(spelling: string, value = spelling): void {
    if (spelling.length < SHORTEST_VALUE || this.#valueBySpelling.has(spelling)) return;
    this.#valueBySpelling.set(spelling, value);
    this.#startsWith[spelling.charCodeAt(0) & 127] = true;
    this.#tails.add(tailOf(spelling, 0, spelling.length));
    const head = headAt(spelling, 0);
    const lengths = this.#lengthsByHead.get(head) ?? [];
    if (lengths.includes(spelling.length)) return;
    this.#lengthsByHead.set(
      head,
      [...lengths, spelling.length].sort((a, b) => b - a),
    );
  }

  get isEmpty(): boolean {
    return this.#valueBySpelling.size === 0;
  }

  has(spelling: string): boolean {
    return this.#valueBySpelling.has(spelling);
  }

  /** The longest value at each position. They may overlap. */
  occurrences(text: string): Occurrence[] {
    const found: Occurrence[] = [];

    let stepsLeft = mostSteps(text);
    for (let start = 0; start + SHORTEST_VALUE <= text.length; start++) {
      if (!this.#startsWith[text.charCodeAt(start) & 127]) continue;
      const lengths = this.#lengthsByHead.get(headAt(text, start));
      if (!lengths) continue;
      for (const length of lengths) {
        if (--stepsLeft < 0)
          throw new Error('A text is too repetitive to search for secrets. Look for a loop in the app.');
        if (start + length > text.length || !this.#tails.has(tailOf(text, start, length))) continue;
        stepsLeft -= length;
        const value = this.#valueBySpelling.get(text.slice(start, start + length));
        if (value === undefined) continue;
        found.push({ start, end: start + length, value });
        break;
      }
    }
    return found;
  }
}
