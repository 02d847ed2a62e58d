import { plural } from '../wording.js';
import { type ImportedFile, NOTHING_EXPECTED } from './case-file.js';

const SHOWN_TASKS = 10;
const ONE_FOR_ALL =
  'To give one expectation to all that lack one, delete the new file and import again with --expected-behavior TEXT or --rubric ID.';

/** What a person has yet to do in an imported file, as lines for a terminal. */
export function whatRemains({ cases, 'x-imported': notes }: ImportedFile): string[] {
  const counts = new Map<string, number>();
  for (const { task } of cases.flatMap(({ todo = [] }) => todo)) counts.set(task, (counts.get(task) ?? 0) + 1);
  const tasks = [...counts].map(([task, count]) => `  - ${task}${count > 1 ? ` (${count} times)` : ''}`);
  const unfinished = cases.filter(({ todo }) => todo).length;
  return [
    ...(notes ? ['What is in no case is kept in it under `x-imported`.'] : []),
    unfinished > 0
      ? `Left to finish: ${plural(unfinished, 'case')}. \`check\` and \`run\` refuse each \`todo\` until you delete it.`
      : 'Nothing is left to finish.',
    ...tasks.slice(0, SHOWN_TASKS),
    ...(tasks.length > SHOWN_TASKS ? [`  - … and ${tasks.length - SHOWN_TASKS} more.`] : []),
    ...((counts.get(NOTHING_EXPECTED) ?? 0) > 1 ? [ONE_FOR_ALL] : []),
  ];
}
