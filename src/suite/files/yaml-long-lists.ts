import { Composer, type Document, type Parser, visit } from 'yaml';

const BATCH_SIZE = 20;
/** The parser may still add to this many items at the end of a list. */
const OPEN_ITEMS = 2;
/** An anchor, alias, tag, directive, explicit key or merge. With these, an item cannot be read on its own. */
const NEEDS_TREE = /^(?:[&*!%?]|<<$)/;

/**
 * A syntax tree needs about 80 times the memory of its text. So the finished items of a long list are taken
 * from the parser and kept as values. This stops at the first place that a check may need to see in the tree.
 */
export class LongLists {
  readonly #parser: Parser;
  /** By the offset of their list. */
  readonly #taken = new Map<number, unknown[]>();
  #stopAt: number;

  constructor(text: string, parser: Parser) {
    this.#parser = parser;
    // Such a comment could cut a text short.
    const comment = text.search(/\S #/);
    this.#stopAt = comment < 0 ? text.length : comment;
  }

  takeItemsAfter(lexeme: string): void {
    if (NEEDS_TREE.test(lexeme)) this.#stopAt = 0;
    if (lexeme !== '-' || this.#parser.offset > this.#stopAt) return;
    const list = this.#parser.stack.find((token) => token.type === 'block-seq');
    if (!list || list.items.length < BATCH_SIZE + OPEN_ITEMS) return;
    const { offset } = list;
    const value = { ...list, items: list.items.slice(0, BATCH_SIZE) };
    const [batch] = new Composer().compose([{ type: 'document', offset, start: [], value }]);
    if (!batch || batch.errors.length > 0) {
      this.#stopAt = 0;
      return;
    }
    list.items.splice(0, BATCH_SIZE);
    const values = this.#taken.get(offset) ?? [];
    values.push(...batch.toJS());
    this.#taken.set(offset, values);
  }

  putItemsBack(document: Document.Parsed): void {
    if (this.#taken.size === 0) return;
    visit(document, {
      Seq: (_, list) => {
        const offset = list.range?.[0] ?? -1;
        list.items = this.#taken.get(offset)?.concat(list.items) ?? list.items;
        this.#taken.delete(offset);
        return visit.SKIP;
      },
    });
  }
}
