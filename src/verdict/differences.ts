import { diffLines } from 'diff';
import { canonicalJson } from '../hash.js';
import type { Contract } from '../records/contract.js';
import type { Bindings } from '../records/report.js';
import type { Snapshot } from '../records/snapshot.js';

const SHOWN_LINES = 20;

/** The lines that differ, as in a patch. */
function lineDiff(before: string, after: string): string {
  const changes = diffLines(`${before}\n`, `${after}\n`, { maxEditLength: 500 });
  if (!changes) return '(too many changes to show)';
  const lines = changes
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .slice(0, -1)
        .split('\n')
        .map((line) => `${added ? '+' : '-'} ${line}`),
    );
  return [...lines.slice(0, SHOWN_LINES), ...(lines.length > SHOWN_LINES ? ['…'] : [])].join('\n');
}

/** One sentence for each entry that was added, removed or changed. `detail` may add lines to a change. */
export function entryDifferences<T>(
  noun: string,
  before: Record<string, T>,
  after: Record<string, T>,
  detail: (name: string, before: T, after: T) => string[] = (name) => [`The ${noun} ${name} changed.`],
  { gained, lost } = { gained: '', lost: '' },
): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((name) => {
    if (!Object.hasOwn(before, name)) return `The ${noun} ${name} is new.${gained}`;
    if (!Object.hasOwn(after, name)) return `The ${noun} ${name} is gone.${lost}`;
    return canonicalJson(before[name]) === canonicalJson(after[name])
      ? []
      : detail(name, before[name] as T, after[name] as T);
  });
}

function textDifference(what: string, before = '', after = ''): string[] {
  return before === after ? [] : [`${what} changed:\n${lineDiff(before, after)}`];
}

export function contractDifferences(before: Contract | undefined, after: Contract | undefined): string[] {
  const byName = (contract?: Contract) => Object.fromEntries(contract?.tools.map((tool) => [tool.name, tool]) ?? []);
  return [
    ...textDifference("The server's instructions", before?.instructions, after?.instructions),
    ...entryDifferences(
      'tool',
      byName(before),
      byName(after),
      (name, old, now) => [
        ...textDifference(`The description of ${name}`, old.description, now.description),
        ...textDifference(
          `The arguments of ${name}`,
          canonicalJson(old.inputSchema, 1),
          canonicalJson(now.inputSchema, 1),
        ),
      ],
      {
        gained: ' The model is now offered it: check that it is not meant for the widget alone.',
        lost: ' The model is no longer offered it.',
      },
    ),
  ];
}

export function appDifferences(before: Snapshot, after: Snapshot): string[] {
  const prompt = ({ instructions }: Snapshot) => instructions.map(({ text }) => text).join('\n\n');
  const edited = after.instructions.filter(({ text }) => !before.instructions.some((old) => old.text === text));
  const files = edited.length > 0 ? ` in ${edited.map(({ file }) => file).join(', ')}` : '';
  return [
    ...textDifference("The app's settings", before.settings, after.settings),
    ...textDifference(`The instructions${files}`, prompt(before), prompt(after)),
    ...contractDifferences(before.toolContract, after.toolContract),
  ];
}

const BINDING_NAMES: Record<string, string> = {
  boundFiles: 'bound files',
  toolContract: 'tools',
  fixtures: 'fixtures and modules',
  runner: 'golden-eval itself',
};

export function changedBindings(before: Bindings, now: Bindings): string[] {
  return Object.keys(now)
    .filter((name) => before[name] !== now[name])
    .map((name) => BINDING_NAMES[name] ?? name);
}
