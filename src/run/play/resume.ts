import { dirname, relative, resolve } from 'node:path';
import { Refusal } from '../../errors.js';
import { canonicalJson } from '../../hash.js';
import { addUsage } from '../../model/budget.js';
import type { JournalEntry, JournalHead } from '../../records/journal.js';
import { type Bindings, NO_USAGE, type Usage } from '../../records/report.js';
import type { Trial } from '../../records/trial.js';
import { portablePath } from '../../suite/files/read-text.js';
import { changedBindings } from '../../verdict/differences.js';
import type { BaselineStore, Job } from '../job.js';

/** The job as it was first asked for. Repeating its filters is allowed, and changing them is not. */
export function resumedJob(job: Job, { selection, repetitions }: JournalHead): Job {
  const earlier: Record<string, unknown> = { ...selection, repetitions };
  const differing = Object.entries({ ...job.selection, repetitions: job.repetitions })
    .filter(([name, value]) => value !== undefined && canonicalJson(value) !== canonicalJson(earlier[name]))
    .map(([name]) => (name === 'ids' ? 'case' : name));
  if (differing.length > 0)
    throw new Refusal(`A resumed run keeps its own ${differing.join(' and ')}. Leave that out, or start a new run.`);
  return { ...job, selection, repetitions };
}

export function refuseChanged(before: Bindings, now: Bindings): void {
  const changed = changedBindings(before, now);
  if (changed.length === 0) return;
  throw new Refusal(
    `This run cannot be resumed, since its results would mix two different tests. Changed: ${changed.join(', ')}. Start a new run.`,
  );
}

/** Against another baseline, or none, a regression would go unseen. Gives the file as the journal names it. */
export function sameBaseline({ config }: Job, store?: BaselineStore, earlier?: JournalHead): string | undefined {
  const root = dirname(config);
  const file = store?.file && relative(root, store.file);
  if (!file || !earlier?.baseline || earlier.baseline === file) return file;
  const path = portablePath(resolve(root, earlier.baseline));
  throw new Refusal(`A resumed run keeps its own baseline. Use --baseline ${path}, or start a new run.`);
}

export const slotKey = (caseId: string, isControl: boolean, number: number) =>
  `${isControl ? 'control' : 'trial'} ${number} ${caseId}`;

/** What earlier attempts left. */
export interface Recalled {
  /** Open reservations count in full, since nobody knows what became of them. */
  usage: Usage;
  /** Every try at each slot, oldest first. */
  tries: Map<string, Trial[]>;
  /** The cases that were given further trials. */
  suspects: Set<string>;
  standIns: Set<string>;
}

export function recall(entries: readonly JournalEntry[]): Recalled {
  const recalled: Recalled = { usage: NO_USAGE, tries: new Map(), suspects: new Set(), standIns: new Set() };
  for (const entry of entries) {
    if ('usage' in entry) recalled.usage = addUsage(recalled.usage, entry.usage);
    else if ('standIn' in entry) recalled.standIns.add(entry.standIn);
    else {
      const key = slotKey(entry.case, Boolean(entry.control), entry.trial.number);
      recalled.tries.set(key, [...(recalled.tries.get(key) ?? []), entry.trial]);
      if (entry.trial.further) recalled.suspects.add(entry.case);
    }
  }
  return recalled;
}
