import { decideRun } from '../../../src/verdict/gate/decide-run.js';
import { firstTrialsWanted } from '../../../src/verdict/gate/first-trials.js';
import { nextHistory } from '../../../src/verdict/gate/next-history.js';

export const SETTINGS = { maxDrop: 0.5, maxMeanDrop: 0.15, firstTrials: 5, suiteSize: 20 };

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const scored = (overall) => ({ passed: overall >= 7, overall });

export function caseOf(more) {
  return { id: 'a', kind: 'normal', strict: false, planned: [], further: [], first: [], ...more };
}

/** Plays a run of 20 cases to its end. `scoreOf(index, trial)` gives each score. */
export function playRun(state, scoreOf, { accept, ...more } = {}) {
  const settings = { ...SETTINGS, ...more };
  const items = times(settings.suiteSize, (index) =>
    caseOf({ id: String(index), history: state?.cases[index], accept, planned: [scored(scoreOf(index, 0))] }),
  );
  const play = (index, list, count) => {
    const item = items[index];
    for (let done = 0; done < count; done++)
      item[list].push(scored(scoreOf(index, 1 + item.further.length + item.first.length)));
  };
  for (let verdict = decideRun(items, settings); verdict.wanted > 0; verdict = decideRun(items, settings))
    for (const [index, { wanted }] of verdict.cases.entries()) play(index, 'further', wanted);
  for (const [index, item] of items.entries()) play(index, 'first', firstTrialsWanted(item, settings));
  const verdict = decideRun(items, settings);
  return { ...verdict, items, state: verdict.failures.length > 0 ? state : nextHistory(state?.part, items, settings) };
}

export function afterRuns(count, scoreOf, from) {
  let state = from;
  for (let run = 0; run < count; run++) state = playRun(state, (index, trial) => scoreOf(index, trial, run)).state;
  return state;
}

/** Every case scores 9, except the first. */
export const firstCase = (scoreOf) => (index, trial, run) => (index === 0 ? scoreOf(trial, run) : 9);
