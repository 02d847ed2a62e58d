import { type AcceptedCase, type Baseline, type BaselinePart, isLater } from '../records/baseline.js';
import type { Kind } from '../records/status.js';
import type { Scores } from '../records/trial.js';
import { listSome } from '../wording.js';

/** What the baseline has to know of a case to tell whether its scores still compare. */
export interface Identity {
  id: string;
  kind: Kind;
  fingerprint: string;
  rubric?: { id?: string; hash: string };
  isJudged: boolean;
  thresholds: Scores;
  /** The ids of the suite rules that apply. */
  rules: string[];
  controls: number;
}

export type Standing =
  { state: 'comparable'; accepted: AcceptedCase } | { state: 'new' | 'edited' | 'accepted'; accepted?: AcceptedCase };

/** The baseline that a run is compared with, and how each case stands to it. */
export interface Reference {
  kinds: Kind[];
  baseline: Baseline;
  identities: Map<string, Identity>;
  standings: Map<string, Standing>;
}

export type IsWaived = (id: string) => boolean;

export function standings(cases: readonly Identity[], baseline: Baseline, isWaived: IsWaived): Map<string, Standing> {
  const known = new Map<string, AcceptedCase>();
  for (const [kind, part] of Object.entries(baseline.parts)) {
    for (const accepted of part.cases) known.set(`${kind} ${accepted.id}`, accepted);
  }
  const standingOf = ({ id, kind, fingerprint }: Identity): Standing => {
    const accepted = known.get(`${kind} ${id}`);
    if (!accepted) return { state: 'new' };
    if (isWaived(id)) return { state: 'accepted', accepted };
    return { state: accepted.fingerprint === fingerprint ? 'comparable' : 'edited', accepted };
  };
  return new Map(cases.map((item) => [item.id, standingOf(item)]));
}

export const HOW_TO_ACCEPT = 'run with --accept-baseline (in the action: a manual run with accept-baseline)';

/** Why a comparison with this baseline would be meaningless, so that the gate would be off without anyone knowing. */
export function comparisonObstacles(cases: readonly Identity[], baseline: Baseline, isWaived: IsWaived): string[] {
  const editedRubrics = new Set<string>();
  for (const { id, kind, rubric } of cases) {
    const acceptedHash = rubric?.id && baseline.parts[kind]?.rubrics[rubric.id];
    if (rubric?.id && acceptedHash && acceptedHash !== rubric.hash && !isWaived(id)) editedRubrics.add(rubric.id);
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
  return groups.flatMap((group) => tooFewLeft(group, baseline, isWaived)).slice(0, 1);
}

function tooFewLeft(cases: readonly Identity[], baseline: Baseline, isWaived: IsWaived): string[] {
  const all = [...standings(cases, baseline, isWaived)];
  const edited = all.filter(([, { state }]) => state === 'edited').map(([id]) => id);
  const comparable = all.filter(([, { state }]) => state === 'comparable').length;
  if (comparable >= edited.length) return [];
  return [
    `${comparable > 0 ? `Only ${comparable}` : 'None'} of the ${comparable + edited.length} cases in the baseline can still be compared: the input, ` +
      `expectations, rubric or judge changed for ${listSome(edited)}. If that is meant, ${HOW_TO_ACCEPT}.`,
  ];
}

export function newestPart({ parts }: Baseline): BaselinePart | undefined {
  return Object.values(parts).sort((a, b) => (isLater(a, b) ? -1 : 1))[0];
}
