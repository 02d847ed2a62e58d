const TAG = 'think|thinking|reasoning';
/** It may never close, if the model ran on. */
const OPENED = new RegExp(String.raw`\s*<(${TAG})>(.*?)(?:</\1>|$)`, 'isy');
/** A chat template can supply the opening tag, so that the reply has only the closing one. One in backticks is quoted. */
const FIRST_TAG = new RegExp(`<(/?)(?:${TAG})>(?!\`)`, 'i');

/** Parts a text into the reasoning at its start, if it has any, and the answer. */
export function splitReasoning(text: string): { reasoning?: string; answer: string } {
  const blocks: string[] = [];
  const first = FIRST_TAG.exec(text);
  if (!first) return { answer: text };
  let end = 0;
  if (first[1]) {
    blocks.push(text.slice(0, first.index));
    end = first.index + first[0].length;
  }
  OPENED.lastIndex = end;
  for (let block = OPENED.exec(text); block; block = OPENED.exec(text)) {
    blocks.push(block[2] as string);
    end = OPENED.lastIndex;
  }
  return end === 0 ? { answer: text } : { reasoning: blocks.join('\n').trim(), answer: text.slice(end).trimStart() };
}
