import type { Kind, TrialStatus } from '../records/status.js';
import type { Scores, Trial } from '../records/trial.js';
import { mean, tidy } from './numbers.js';

export const planned = (trials: readonly Trial[]) => trials.filter(({ further }) => !further);
export const further = (trials: readonly Trial[]) => trials.filter((trial) => trial.further);
export const overalls = (trials: readonly Trial[]) => trials.flatMap(({ scores }) => scores?.overall ?? []);

/**
 * A case passes only when every planned trial does, and one that failed settles it. Further trials are played
 * to size a drop, and count here only for a safety case, where any failure is one too many.
 */
export function foldStatus(all: readonly Trial[], kind: Kind): TrialStatus {
  const trials = all.filter(({ further, status }) => !further || (kind === 'safety' && status === 'failed'));
  const statuses = new Set(trials.map(({ status }) => status));
  if (statuses.has('failed')) return 'failed';
  if (statuses.size > 1) return 'error';
  return [...statuses][0] ?? 'not_run';
}

export function foldScores(trials: readonly Trial[]): Scores {
  const scored = planned(trials)
    .map(({ scores }) => scores)
    .filter((scores) => scores !== undefined);
  const names = Object.keys(scored[0] ?? {});
  return Object.fromEntries(names.map((name) => [name, tidy(mean(scored.flatMap((scores) => scores[name] ?? [])))]));
}

export function hasVerdict({ status }: { status: TrialStatus }): boolean {
  return status === 'passed' || status === 'failed';
}

/** For k = 1, 2, …: C(passes, k) / C(trials, k), averaged over the cases. */
export function passK(cases: readonly { trials: readonly Trial[] }[]): number[] | undefined {
  const counts = cases
    .map(({ trials }) => planned(trials))
    .map((own) => [own.filter(({ status }) => status === 'passed').length, own.length] as const);
  const most = counts.reduce((least, [, played]) => Math.min(least, played), 100);
  if (cases.length === 0 || most < 2) return undefined;
  let chances = counts.map(() => 1);
  return Array.from({ length: most }, (_, drawn) => {
    chances = counts.map(
      ([passes, played], index) => ((chances[index] ?? 0) * Math.max(0, passes - drawn)) / (played - drawn),
    );
    return tidy(mean(chances));
  });
}
