import { changesScores, ownParts } from '../identity/definition.js';
import type { CaseHistory } from '../records/history.js';
import type { CaseResult } from '../records/report.js';
import type { Trial } from '../records/trial.js';
import type { Case } from '../suite/suite.js';
import type { BaselineMatch } from './comparability.js';
import { further, hasVerdict, planned } from './fold-trials.js';
import { historyOf } from './gate/next-history.js';
import type { GateCase, GateTrial } from './gate/types.js';

/** The trials of one case in one run. */
export interface CaseTrials extends Pick<CaseResult, 'trials' | 'controls' | 'regraded' | 'earlierErrors'> {
  item: Case;
}

/** The ids of the strict suite rules that a trial broke. */
export function brokenRules({ rules }: Case, { checks }: Trial): string[] {
  return checks.flatMap(({ rule, status }) =>
    status === 'failed' && rules.some(({ id, strict = true }) => strict && id === rule) ? rule : [],
  );
}

function gateTrials(item: Case, trials: readonly Trial[]): GateTrial[] {
  return trials.filter(hasVerdict).map((trial) => ({
    passed: trial.status === 'passed',
    overall: trial.scores?.overall,
    brokeStrictRule: trial.status === 'failed' && brokenRules(item, trial).length > 0,
  }));
}

/** The history that a case is compared with, if it has one. */
function historyFor(
  { item, regraded = [] }: CaseTrials,
  { state, accepted, changes }: BaselineMatch,
): CaseHistory | undefined {
  if (state !== 'regraded' || !accepted) return state === 'comparable' ? accepted?.history : undefined;
  const trials = gateTrials(item, regraded);
  if (trials.length === 0) return undefined;
  const { passes, scores, knownFailure: mostlyFails } = historyOf(trials);
  const { knownFailure } = accepted.history;
  // A case that now asks for what the app never did is a new case. Only another judge or rubric excuses its failures.
  const asksForMore = ownParts(changes).some((part) => part !== 'description');
  if (mostlyFails && !knownFailure && asksForMore) return undefined;
  return {
    passes,
    scores: changesScores(changes) ? scores : accepted.history.scores,
    knownFailure: mostlyFails ?? (passes.values.includes(0) ? knownFailure : undefined),
  };
}

export function gateCase(played: CaseTrials, match: BaselineMatch | undefined): GateCase {
  const { item, trials } = played;
  return {
    id: item.id,
    kind: item.kind,
    strict: item.strict,
    history: match && historyFor(played, match),
    accept: match?.accept,
    planned: gateTrials(item, planned(trials)),
    further: gateTrials(item, further(trials)),
    first: gateTrials(
      item,
      trials.filter(({ first }) => first),
    ),
  };
}
