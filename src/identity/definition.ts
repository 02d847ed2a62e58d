import type { Scores } from '../records/trial.js';

/** A short hash of each part of a case, by the part's name. */
export type Definition = Record<string, string>;

/** What a report or a baseline keeps of a case. */
export interface StoredDefinition {
  definition: Definition;
  thresholds: Scores;
  fingerprint?: string;
}

const RULE = 'rule ';

export const rulePart = (id: string) => RULE + id;

/** The ids of the suite rules among these parts. */
export const rulesAmong = (parts: readonly string[]) =>
  parts.filter((part) => part.startsWith(RULE)).map((part) => part.slice(RULE.length));

/** What a change to a part makes another thing. `isShared` parts can belong to many cases. */
const PARTS: Record<string, { changes: 'dialog' | 'grade' | 'neither'; isShared: boolean }> = {
  input: { changes: 'dialog', isShared: false },
  fixture: { changes: 'dialog', isShared: true },
  simulator: { changes: 'dialog', isShared: true },
  checks: { changes: 'grade', isShared: false },
  expectations: { changes: 'grade', isShared: false },
  rubric: { changes: 'grade', isShared: true },
  judge: { changes: 'grade', isShared: true },
  thresholds: { changes: 'neither', isShared: false },
  description: { changes: 'neither', isShared: false },
};

/** A suite rule that no longer applies is no change here: what met it still meets the others. */
export function changedParts(before: Definition, now: Definition): string[] {
  return [...new Set([...Object.keys(PARTS), ...Object.keys(now)])].filter((part) => before[part] !== now[part]);
}

export const ownParts = (parts: readonly string[]) => parts.filter((part) => PARTS[part]?.isShared === false);

export const changesDialog = (parts: readonly string[]) => parts.some((part) => PARTS[part]?.changes === 'dialog');
export const changesGrade = (parts: readonly string[]) => parts.some((part) => PARTS[part]?.changes === 'grade');
export const changesScores = (parts: readonly string[]) => changesGrade(parts.filter((part) => part !== 'checks'));
