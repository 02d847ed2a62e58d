import { SUSPECTS_TO_NAME } from './constants.js';
import { firstTrialsWanted } from './first-trials.js';
import type { CaseVerdict, GateCase, GateSettings, RunVerdict } from './types.js';

/** The trials to play next: how many for each case, in the order of the cases. */
export interface Round {
  purpose: 'further' | 'first';
  counts: number[];
}

/** On the scale of scores, where a pass is 10. */
const dropOf = ({ scores, passes }: CaseVerdict) => -(scores?.change ?? 10 * (passes?.change ?? 0));

/** Undefined once the verdict is final. `addsHistory` says that the run would enter the baseline if it passed. */
export function nextRound(
  items: readonly GateCase[],
  { cases, failures, wanted }: RunVerdict,
  settings: GateSettings,
  addsHistory: boolean,
): Round | undefined {
  if (failures.includes('case') || failures.includes('more_than_tolerated')) return undefined;
  if (wanted > 0 && failures.length === 0) return { purpose: 'further', counts: cases.map((item) => item.wanted) };
  if (wanted > 0) {
    // The run is red already, so further trials only serve to name a case.
    const tried = (index: number) => items[index]?.further.length ?? 0;
    const worst = cases
      .map((item, index) => ({ index, isTried: tried(index) > 0, isOpen: item.wanted > 0, drop: dropOf(item) }))
      .filter(({ isTried, isOpen }) => isTried || isOpen)
      .sort((a, b) => Number(b.isTried) - Number(a.isTried) || b.drop - a.drop)
      .slice(0, SUSPECTS_TO_NAME);
    const counts = cases.map((item, index) => (worst.some((one) => one.index === index) ? item.wanted : 0));
    return counts.some(Boolean) ? { purpose: 'further', counts } : undefined;
  }
  const counts = addsHistory && failures.length === 0 ? items.map((item) => firstTrialsWanted(item, settings)) : [];
  return counts.some(Boolean) ? { purpose: 'first', counts } : undefined;
}
