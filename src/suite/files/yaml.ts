import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml';
import { messageOf, Refusal } from '../../errors.js';
import type { Entry, Path } from './entry.js';
import { restoreText } from './typed-text.js';

const HINTS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a text that holds ": " in quotes.',
  BAD_INDENT: 'Check the indentation.',
  TAB_AS_INDENT: 'Indent with spaces.',
};

function parse(text: string) {
  const lines = new LineCounter();
  const documents: Document.Parsed[] = parseAllDocuments(text, {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
  });
  return { documents, lineAt: (offset: number) => lines.linePos(offset).line };
}

/** The node at a path, and the offset of the deepest key or item on the way that exists. */
function locate(document: Document.Parsed | undefined, path: Path): { node: unknown; offset: number } {
  let node: unknown = document?.contents;
  let offset = document?.contents?.range[0] ?? 0;
  for (const step of path) {
    if (isAlias(node) && document) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return { node, offset };
}

/** Finds lines in YAML or JSON text, which is parsed for it only when a line is first asked for. */
export function lineFinder(text: string, firstLine = 1): (document: number, path: Path) => number {
  let parsed: ReturnType<typeof parse> | undefined;
  return (document, path) => {
    parsed ??= parse(text);
    return firstLine - 1 + parsed.lineAt(locate(parsed.documents[document], path).offset);
  };
}

/** One entry for each document that holds something. */
export function readYaml(text: string, file: string, firstLine = 1): Entry[] {
  const { documents, lineAt } = parse(text);
  const refusal = (offset: number, message: string) =>
    new Refusal([{ file, line: firstLine - 1 + lineAt(offset), message }]);
  const values = documents.map((document) => {
    const [error] = document.errors;
    if (error) throw refusal(error.pos[0], `not valid YAML: ${error.message}. ${HINTS[error.code] ?? ''}`.trim());
    try {
      return restoreText(document.toJS({ maxAliasCount: -1 }), (path) => {
        const { node } = locate(document, path);
        return isScalar(node) ? node.source : undefined;
      });
    } catch (cause) {
      throw refusal(document.range[0], messageOf(cause));
    }
  });
  return entriesOf(values, file, lineFinder(text, firstLine));
}

function entriesOf(values: unknown[], file: string, lineOf: ReturnType<typeof lineFinder>): Entry[] {
  return values.flatMap((value, index) =>
    value === null ? [] : [{ value, source: { file, lineOf: (path: Path) => lineOf(index, path) } }],
  );
}
