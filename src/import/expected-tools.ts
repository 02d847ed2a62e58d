import { type DraftCheck, isEmpty, type Todo } from './draft.js';

interface ToolChecks {
  assert: DraftCheck[];
  todo: Todo[];
}

const NO_TOOL: DraftCheck = { type: 'not-tool-used', name: '*' };

const TOOL_NAME = /^\w[\w./-]*$/;

/** Checks for tools as people list them: `a, b` is both in any order, `a → b` in that order, `a or b` either. */
export function expectedTools(listed: unknown): ToolChecks {
  const text = isEmpty(listed) ? '' : [listed].flat().join(',').replaceAll('`', '').trim();
  if (/^([-–—]|n\/a|)$/i.test(text)) return { assert: [], todo: [] };
  if (/^\W*(none|no tools?( calls?)?)\W*$/i.test(text)) return { assert: [NO_TOOL], todo: [] };
  const namesBetween = (separator: RegExp) => {
    const names = text.split(separator).flatMap((name) => name.trim() || []);
    return names.length > 0 && names.every((name) => TOOL_NAME.test(name)) ? names : undefined;
  };
  const [all, ordered, either] = [/[,;+\n]| and /, /→|->| then /, / or /].map(namesBetween);
  if (all) return { assert: all.map((name) => ({ type: 'tool-used', name })), todo: [] };
  if (ordered) return { assert: [{ type: 'tool-sequence', value: ordered }], todo: [] };
  if (either) return { assert: [{ type: 'tool-used', name: either }], todo: [] };
  const task = 'The expected tools are not a plain list of names. Write them as checks under `assert`.';
  return { assert: [], todo: [{ task, original: listed }] };
}

/** The check of a negative case. A tool beside one may be the one to call, or the one that must not be. */
export function noTools(listed: unknown): ToolChecks {
  const { assert, todo } = expectedTools(listed);
  const namesTools = todo.length > 0 || assert.some((check) => check !== NO_TOOL);
  const task = 'This negative case names tools, and its check forbids them all. Decide which is right.';
  return { assert: [NO_TOOL], todo: namesTools ? [{ task, original: listed }] : [] };
}
