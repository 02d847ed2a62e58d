import { type DraftCheck, isEmpty, type Todo } from './draft.js';

export const NO_TOOL: DraftCheck = { type: 'not-tool-used', name: '*' };

const TOOL_NAME = /^\w[\w./-]*$/;

/** Checks for tools as people list them: `a, b` is both in any order, `a → b` in that order, `a or b` either. */
export function expectedTools(listed: unknown): { assert: DraftCheck[]; todo: Todo[] } {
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
