import { listSome } from '../wording.js';

type Definition = Record<string, string>;

const RULE = 'rule ';

export interface CaseEdits {
  /** Says that the case itself was edited, which waives whatever breaks in it. */
  edited?: string;
  /** The recorded replies are answers to other messages, and cannot be played. */
  hasNewInput: boolean;
  /** Changes to how it is judged. */
  grading: string[];
  /** The suite rules that the recording never had to meet as they are now. */
  newRules: string[];
}

/** A suite rule or a rubric is shared, so editing one is no edit of a case, and waives nothing in it. */
export function caseEdits(before: Definition, now: Definition): CaseEdits {
  const changed = Object.keys(now).filter((part) => before[part] !== now[part]);
  const own = changed.filter((part) => ['input', 'expectations', 'description'].includes(part));
  return {
    edited: own.length > 0 ? `The case was edited: its ${listSome(own)}.` : undefined,
    hasNewInput: own.includes('input'),
    grading: changed.filter((part) => part === 'rubric' || part === 'judge').map((part) => `Its ${part} changed.`),
    newRules: changed.filter((part) => part.startsWith(RULE)).map((part) => part.slice(RULE.length)),
  };
}
