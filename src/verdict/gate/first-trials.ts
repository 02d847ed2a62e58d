import { keptHistory } from './accept.js';
import { allTrials } from './trials.js';
import type { GateCase, GateSettings } from './types.js';

/** How many more trials bring a case up to `firstTrials`. Only a run that would become the baseline plays them. */
export function firstTrialsWanted(item: GateCase, { firstTrials }: GateSettings): number {
  const stored = keptHistory(item)?.passes.values.length ?? 0;
  return Math.max(0, firstTrials - stored - allTrials(item).length);
}
