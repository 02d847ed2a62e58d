import { Refusal } from '../errors.js';
import { type Baseline, type BaselinePart, baselineOf, isLater } from '../records/baseline.js';
import type { CaseResult, Comparison } from '../records/report.js';
import { KINDS, type Kind } from '../records/status.js';
import { isFiltered, unknownNames } from '../suite/select.js';
import {
  comparisonObstacles,
  HOW_TO_ACCEPT,
  type Identity,
  type Standing,
  standings,
} from '../verdict/comparability.js';
import { identitiesOf } from './bindings.js';
import type { Acceptance, BaselineStore } from './job.js';
import type { Prepared } from './prepare.js';

/** The baseline that a run is compared with. */
export interface Reference {
  kinds: Kind[];
  baseline: Baseline;
  identities: Map<string, Identity>;
  standings: Map<string, Standing>;
}

/** Refuses, before anything is spent, a baseline against which the comparison would mean nothing. */
export async function loadReference(
  { suite, job }: Prepared,
  store: BaselineStore,
  accept: Acceptance,
): Promise<Reference> {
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
  const identities = identitiesOf(suite).filter(({ kind }) => kinds.includes(kind));
  const isWaived = (id: string) => accept === true || (Array.isArray(accept) && accept.includes(id));

  const lost = accept === true ? [] : loaded.expired.filter((kind) => identities.some((item) => item.kind === kind));
  const obstacles = [
    ...lost.map(
      (kind) =>
        `The ${kind} baseline has expired or can no longer be verified, so a regression would go unseen. To start a new one, ${HOW_TO_ACCEPT}.`,
    ),
    ...comparisonObstacles(identities, baseline, isWaived),
  ];
  if (obstacles.length > 0) throw new Refusal(obstacles.map((message) => ({ message })));
  return {
    kinds,
    baseline,
    identities: new Map(identities.map((identity) => [identity.id, identity])),
    standings: standings(identities, baseline, isWaived),
  };
}

export function describeComparison(
  { bindings }: Prepared,
  { baseline }: Reference,
): Omit<Comparison, 'rule' | 'updated'> {
  const [newest] = Object.values(baseline.parts).sort((a, b) => (isLater(a, b) ? -1 : 1));
  return {
    against: newest ? { commit: newest.run.commit, startedAt: newest.run.startedAt } : null,
    changed: newest ? Object.keys(bindings).filter((name) => newest.bindings[name] !== bindings[name]) : [],
  };
}

/** The parts that a passed run puts in place of the old ones. */
export function updatedParts(prepared: Prepared, reference: Reference, results: readonly CaseResult[]): Baseline {
  const { job, startedAt, bindings } = prepared;
  const parts: Baseline['parts'] = {};
  if (isFiltered(job.selection)) return baselineOf(parts);
  for (const kind of reference.kinds) {
    const played = results.filter((result) => result.kind === kind);
    if (played.length === 0 && !reference.baseline.parts[kind]) continue;
    const part: BaselinePart = { run: { ...job.origin, startedAt }, bindings, rubrics: {}, cases: [] };
    for (const { id, status, scores } of played) {
      const { fingerprint, rubric } = reference.identities.get(id) as Identity;
      const { state, accepted } = reference.standings.get(id) as Standing;
      if (rubric?.id) part.rubrics[rubric.id] = rubric.hash;
      // A tolerated failure that a check caught has no scores, and must not erase the ones to come back to.
      const kept = scores.overall === undefined && state === 'comparable' ? accepted.scores : scores;
      part.cases.push({ id, fingerprint, status: status === 'passed' ? 'passed' : 'failed', scores: kept });
    }
    parts[kind] = part;
  }
  return baselineOf(parts);
}
