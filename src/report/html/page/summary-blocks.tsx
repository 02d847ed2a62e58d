import type { Block } from '../../blocks.js';
import { linkTo } from './route.js';

/** The ids of cases, by the texts that stand for them in the summary. */
export type CaseNames = ReadonlyMap<string, string>;

function Linked({ text, names }: { text: string; names?: CaseNames }) {
  const id = names?.get(text);
  return id === undefined ? text : <a href={linkTo(id)}>{text}</a>;
}

function Code({ text }: { text: string }) {
  const isDiff = text.split('\n').every((line) => /^([-+ …]|$)/.test(line));
  const kindOf = (line: string) => (isDiff && { '+': 'added', '-': 'removed' }[line.charAt(0)]) || undefined;
  return (
    <pre>
      {text.split('\n').map((line, index) => (
        <span key={index} class={kindOf(line)}>{`${line}\n`}</span>
      ))}
    </pre>
  );
}

export function Table({ head, rows, names }: { head: string[]; rows: string[][]; names?: CaseNames }) {
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {head.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((text, column) => (
                <td key={column}>
                  <Linked text={text} names={head[column] === 'Case' ? names : undefined} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function draw(block: Block, names?: CaseNames) {
  switch (block.type) {
    case 'heading': {
      const Heading = `h${block.level}` as const;
      return (
        <Heading class={block.tone}>
          <Linked text={block.text} names={block.level === 3 ? names : undefined} />
        </Heading>
      );
    }
    case 'paragraph':
      return <p>{block.text}</p>;
    case 'list':
      return (
        <ul>
          {block.items.map((item, index) => (
            <li key={index}>{item}</li>
          ))}
        </ul>
      );
    case 'table':
      return <Table head={block.head} rows={block.rows} names={names} />;
    case 'code':
      return <Code text={block.text} />;
  }
}

export function Blocks({ blocks, names }: { blocks: Block[]; names?: CaseNames }) {
  return <>{blocks.map((block) => draw(block, names))}</>;
}
