import { slugOf } from '../starter/slug.js';
import { type Conversion, type Draft, isEmpty, type Todo, withoutEmpty } from './draft.js';

export interface ImportedCase {
  id: string;
  todo?: Todo[];
}

export interface ImportedFile {
  cases: ImportedCase[];
  'x-imported'?: unknown;
}

/** Gives out ids that nobody has, in constant time also where thousands of chats begin alike. */
function idMaker(existing: Iterable<string>): (name: string) => string {
  const taken = new Set(existing);
  const counts = new Map<string, number>();
  return (name) => {
    const base = slugOf(name) || 'case';
    let [id, count] = [base, counts.get(base) ?? 1];
    while (taken.has(id)) id = `${base}-${++count}`;
    counts.set(base, count);
    taken.add(id);
    return id;
  };
}

function gapsOf({ messages, expectedBehavior, criteria, assert, todo }: Draft): Todo[] {
  const expectsNothing = [expectedBehavior, criteria, assert, todo].every(isEmpty);
  return [
    ...(messages.length === 0 ? [{ task: "Write the user's message as `input.userMessage`." }] : []),
    ...(expectsNothing ? [{ task: 'Nothing says what to expect. Add `expectedBehavior` or `assert`.' }] : []),
  ];
}

function caseOf(draft: Draft, id: string, more: Todo[]): ImportedCase {
  const { description, kind, tags, previousMessages, messages, expectedBehavior, criteria, assert } = draft;
  const said = messages.length > 1 ? { turns: messages.map((user) => ({ user })) } : { userMessage: messages[0] };
  const input = withoutEmpty({ previousMessages, ...said });
  const todo = [...gapsOf(draft), ...draft.todo, ...more].map((item) => withoutEmpty({ ...item }));
  return { id, ...withoutEmpty({ description, kind, tags, input, expectedBehavior, criteria, assert, todo }) };
}

/** The content of the case file. What is left to do for the whole file goes on its first case. */
export function caseFileOf({ drafts, todo, notes = {} }: Conversion, existingIds: Iterable<string>): ImportedFile {
  const newId = idMaker(existingIds);
  const forAll = todo.map(({ task, original }) => ({ task: `For the whole file: ${task}`, original }));
  const cases = drafts.map((draft, index) =>
    caseOf(draft, newId(draft.name ?? draft.messages[0] ?? ''), index === 0 ? forAll : []),
  );
  const byCase = withoutEmpty(
    Object.fromEntries(cases.map(({ id }, index) => [id, withoutEmpty(drafts[index]?.notes ?? {})])),
  );
  return { cases, ...withoutEmpty({ 'x-imported': withoutEmpty({ ...notes, cases: byCase }) }) };
}
