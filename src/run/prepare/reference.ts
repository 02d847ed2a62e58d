import { Refusal } from '../../errors.js';
import { baselineOf } from '../../records/baseline.js';
import { KINDS, type Kind } from '../../records/status.js';
import { unknownNames } from '../../suite/select.js';
import { comparisonObstacles, HOW_TO_ACCEPT, type Reference, standings } from '../../verdict/comparability.js';
import type { Acceptance, BaselineStore } from '../job.js';
import { identitiesOf } from './bindings.js';
import type { Scoped } from './prepare.js';

/** Refuses, before anything is spent, a baseline against which the comparison would mean nothing. */
export async function loadReference(
  { suite, job }: Scoped,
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
