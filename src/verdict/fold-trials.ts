import type { TrialStatus } from '../records/status.js';
import type { Scores, Trial } from '../records/trial.js';
import { mean, tidy } from './numbers.js';

/** A case passes only when every trial does. One failed trial settles it, whatever became of the others. */
export function foldStatus(trials: readonly Trial[]): TrialStatus {
  const statuses = new Set(trials.map(({ status }) => status));
  if (statuses.has('failed')) return 'failed';
  if (statuses.size > 1) return 'error';
  return [...statuses][0] ?? 'not_run';
}

export function foldScores(trials: readonly Trial[]): Scores {
  const scored = trials.map(({ scores }) => scores).filter((scores) => scores !== undefined);
  const names = Object.keys(scored[0] ?? {});
  return Object.fromEntries(names.map((name) => [name, tidy(mean(scored.flatMap((scores) => scores[name] ?? [])))]));
}

export function hasVerdict({ status }: { status: TrialStatus }): boolean {
  return status === 'passed' || status === 'failed';
}
