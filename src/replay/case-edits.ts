import { listSome } from '../verdict/numbers.js';

type Definition = Record<string, string>;

const RULE = 'rule ';

export interface CaseEdits {
  /** The recording is of another test, and is not played. */
  edited?: string;
  /** Changes to how it is graded, which leave its dialog as it was. */
  others: string[];
  newRules: string[];
}

/** A new rule or rubric is no edit of the case: it must not hide that the same change breaks a recorded call. */
export function caseEdits(before: Definition, now: Definition): CaseEdits {
  const changed = Object.keys(before).filter((part) => before[part] !== now[part]);
  const isGrading = (part: string) => part === 'rubric' || part === 'judge';
  const own = changed.filter((part) => !isGrading(part));
  const newRules = Object.keys(now).flatMap((part) =>
    part.startsWith(RULE) && !(part in before) ? part.slice(RULE.length) : [],
  );
  return {
    edited: own.length > 0 ? `The case was edited: its ${listSome(own)}.` : undefined,
    others: changed.filter(isGrading).map((part) => `Its ${part} changed.`),
    newRules,
  };
}
