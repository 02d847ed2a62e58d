import { Refusal } from '../../errors.js';
import { type Baseline, baselineOf } from '../../records/baseline.js';
import { KINDS, type Kind } from '../../records/status.js';
import { unknownNames } from '../../suite/select.js';
import type { Case } from '../../suite/suite.js';
import {
  type CaseFacts,
  comparisonObstacles,
  HOW_TO_ACCEPT,
  type Reference,
  standingOf,
} from '../../verdict/comparability.js';
import type { Acceptance, BaselineStore } from '../job.js';
import type { Scoped } from './prepare.js';

function factsOf({ id, kind, question, thresholds, rules, controls }: Case): CaseFacts {
  const ruleIds = rules.flatMap((rule) => rule.id ?? []);
  return {
    id,
    kind,
    rubric: question?.rubric,
    isJudged: Boolean(question),
    thresholds,
    rules: ruleIds,
    controls: controls.length,
  };
}

/** How the suite's cases of these kinds stand to a baseline. */
export function referenceOf(
  { suite, identity }: Scoped,
  baseline: Baseline,
  kinds: readonly Kind[],
  accept: Acceptance,
): Reference {
  const reference: Reference = { kinds, baseline, facts: new Map(), standings: new Map() };
  const known = Object.fromEntries(
    Object.entries(baseline.parts).map(([kind, { cases }]) => [kind, new Map(cases.map((item) => [item.id, item]))]),
  );
  for (const item of suite.cases.filter(({ kind }) => kinds.includes(kind))) {
    const accepted = known[item.kind]?.get(item.id);
    const isWaived = accept === true || (Array.isArray(accept) && accept.includes(item.id));
    reference.facts.set(item.id, factsOf(item));
    reference.standings.set(
      item.id,
      standingOf(accepted, accepted ? identity.changesSince(accepted, item) : [], isWaived),
    );
  }
  return reference;
}

/** Refuses, before anything is spent, a baseline against which the comparison would mean nothing. */
export async function loadReference(scoped: Scoped, store: BaselineStore, accept: Acceptance): Promise<Reference> {
  const { suite, job } = scoped;
  const unknown = unknownNames(
    'id',
    Array.isArray(accept) ? accept : [],
    suite.cases.map(({ id }) => id),
  );
  if (unknown.length > 0) throw new Refusal(unknown.map(({ message }) => ({ message: `accept-baseline: ${message}` })));

  const kinds = KINDS.filter((kind) => (job.selection.kind ?? kind) === kind);
  const loaded = await store.load(kinds);
  const baseline = baselineOf(
    Object.fromEntries(Object.entries(loaded.baseline.parts).filter(([kind]) => kinds.includes(kind as Kind))),
  );
  const reference = referenceOf(scoped, baseline, kinds, accept);

  const lost = accept === true ? [] : loaded.expired.filter((kind) => suite.cases.some((item) => item.kind === kind));
  const obstacles = [
    ...lost.map(
      (kind) =>
        `The ${kind} baseline has expired or can no longer be verified, so a regression would go unseen. To start a new one, ${HOW_TO_ACCEPT}.`,
    ),
    ...comparisonObstacles(reference),
  ];
  if (obstacles.length > 0) throw new Refusal(obstacles.map((message) => ({ message })));
  return reference;
}
