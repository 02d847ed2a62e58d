import type { CaseHistory } from '../../records/history.js';
import { failsMajority, wantedForMajority } from './trials.js';
import type { GateCase } from './types.js';

/** Accepting all cases must not turn one that passed into a known failure. That takes its id. */
export function mustPassToBeAccepted({ accept, history }: GateCase): boolean {
  return accept === 'all' && history !== undefined && !history.knownFailure;
}

export function isAccepted(item: GateCase): boolean {
  if (!mustPassToBeAccepted(item)) return item.accept !== undefined;
  return wantedForMajority(item) === 0 && !failsMajority(item);
}

/** The history that a case is compared with and adds to. An accepted case starts again. */
export function keptHistory(item: GateCase): CaseHistory | undefined {
  return isAccepted(item) ? undefined : item.history;
}
