import { mostTurns } from '../../suite/resolve-case.js';
import type { Case } from '../../suite/suite.js';
import type { BaselineReference } from '../../verdict/comparability.js';
import type { TrialPlan } from './trial-plan.js';

const requestsOf = ({ script, question }: Case) => mostTurns(script) + (question ? 1 : 0);

/**
 * A long dialog that starts last keeps the run waiting alone. A case's time in the baseline is partly luck,
 * so it is averaged with what its number of turns suggests.
 */
export function longestFirst(plans: readonly TrialPlan[], reference: BaselineReference | undefined): TrialPlan[] {
  const tookMs = ({ id }: Case) => reference?.baselineMatches.get(id)?.accepted?.durationMs;
  const timed = plans.filter(({ item }) => tookMs(item) !== undefined);
  const sum = (of: (item: Case) => number) => timed.reduce((total, { item }) => total + of(item), 0);
  const msPerRequest = sum((item) => tookMs(item) ?? 0) / sum(requestsOf) || 1;
  const expectedMs = ({ item, purpose }: TrialPlan) => {
    if (purpose === 'control' || purpose === 'stored') return msPerRequest;
    const byTurns = requestsOf(item) * msPerRequest;
    return (byTurns + (tookMs(item) ?? byTurns)) / 2;
  };
  return plans
    .map((plan) => ({ plan, ms: expectedMs(plan) }))
    .sort((a, b) => b.ms - a.ms)
    .map(({ plan }) => plan);
}
