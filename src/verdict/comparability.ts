import { changesDialog, changesGrade } from '../identity/definition.js';
import { type AcceptedCase, type Baseline, type BaselinePart, isLater } from '../records/baseline.js';
import type { Kind } from '../records/status.js';
import type { Scores } from '../records/trial.js';
import { listSome } from '../wording.js';

/** What the baseline keeps of how a case is written, beside its definition. */
export interface CaseFacts {
  id: string;
  kind: Kind;
  rubric?: { id?: string; hash: string };
  isJudged: boolean;
  thresholds: Scores;
  /** The ids of the suite rules that apply. */
  rules: string[];
  controls: number;
}

export type Standing = { isWaived: boolean } & (
  | { state: 'new'; accepted?: undefined }
  | { state: 'comparable' | 'edited' | 'accepted'; accepted: AcceptedCase; isEdited: boolean }
);

/** The baseline that a run is compared with, and how each case stands to it. */
export interface Reference {
  kinds: readonly Kind[];
  baseline: Baseline;
  facts: Map<string, CaseFacts>;
  standings: Map<string, Standing>;
}

/** `changes` are the parts of the case that differ from the accepted one's. */
export function standingOf(accepted: AcceptedCase | undefined, changes: string[], isWaived: boolean): Standing {
  if (!accepted) return { state: 'new', isWaived };
  const isEdited = changesDialog(changes) || changesGrade(changes);
  return { state: isWaived ? 'accepted' : isEdited ? 'edited' : 'comparable', accepted, isEdited, isWaived };
}

export const HOW_TO_ACCEPT = 'run with --accept-baseline (in the action: a manual run with accept-baseline)';

/** Why a comparison with this baseline would be meaningless, so that the gate would be off without anyone knowing. */
export function comparisonObstacles({ facts, baseline, standings }: Reference): string[] {
  const cases = [...facts.values()];
  const editedRubrics = new Set<string>();
  for (const { id, kind, rubric } of cases) {
    const acceptedHash = rubric?.id && baseline.parts[kind]?.rubrics[rubric.id];
    if (rubric?.id && acceptedHash && acceptedHash !== rubric.hash && !standings.get(id)?.isWaived)
      editedRubrics.add(rubric.id);
  }
  if (editedRubrics.size > 0) {
    return [...editedRubrics].map(
      (id) =>
        `The rubric "${id}" was edited since the baseline, so its old scores no longer compare. ` +
        `Give it a new id, or ${HOW_TO_ACCEPT}. A new id needs accepting too, if most cases use it.`,
    );
  }
  // Cases with checks alone outlast any judge, and must not make up the half for those that have scores.
  const groups = [cases, cases.filter(({ isJudged }) => isJudged)];
  return groups.flatMap((group) => tooFewLeft(group, standings)).slice(0, 1);
}

function tooFewLeft(cases: readonly CaseFacts[], standings: Reference['standings']): string[] {
  const having = (state: Standing['state']) => cases.filter(({ id }) => standings.get(id)?.state === state);
  const edited = having('edited').map(({ id }) => id);
  const comparable = having('comparable').length;
  if (comparable >= edited.length) return [];
  return [
    `${comparable > 0 ? `Only ${comparable}` : 'None'} of the ${comparable + edited.length} cases in the baseline can still be compared: the input, ` +
      `expectations, rubric, judge or simulator changed for ${listSome(edited)}. If that is meant, ${HOW_TO_ACCEPT}.`,
  ];
}

export function newestPart({ parts }: Baseline): BaselinePart | undefined {
  return Object.values(parts).sort((a, b) => (isLater(a, b) ? -1 : 1))[0];
}
