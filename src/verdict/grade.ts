import type { Judgement, Scores } from '../records/trial.js';
import { formatScore } from '../wording.js';
import { mean, tidy } from './numbers.js';

export interface Grade {
  /** Missing without a rubric, or when a score lacks evidence. */
  scores?: Scores;
  /** Empty for a pass. */
  failures: string[];
}

export function cite(turns: readonly number[]): string {
  return turns.length > 0 ? ` (turn ${turns.join(', ')})` : '';
}

/** The judge gives scores and findings; whether they pass is decided here. */
export function grade(judgement: Judgement, thresholds: Scores, overallBy: 'mean' | 'min' = 'mean'): Grade {
  const failures: string[] = [];
  const given: Scores = {};
  for (const [name, { score, reason, turns }] of Object.entries(judgement.scores)) {
    const threshold = thresholds[name] ?? 0;
    if (score === null) failures.push(`The judge lacks the evidence to score ${name}: ${reason}`);
    else {
      given[name] = score;
      if (score < threshold)
        failures.push(`${name} ${formatScore(score)} is below ${threshold}${cite(turns)}: ${reason}`);
    }
  }
  for (const [id, { verdict, reason, turns }] of Object.entries(judgement.criteria)) {
    if (verdict === 'not_met') failures.push(`The criterion ${id} is not met${cite(turns)}: ${reason}`);
    else if (verdict !== 'met') failures.push(`The judge lacks the evidence to decide ${id}: ${reason}`);
  }

  const values = Object.values(given);
  if (values.length === 0 || values.length < Object.keys(judgement.scores).length) return { failures };
  const overall = tidy(overallBy === 'min' ? Math.min(...values) : mean(values));
  const least = thresholds.overall ?? 0;
  if (overall < least) failures.unshift(`overall ${formatScore(overall)} is below ${least}.`);
  return { scores: { overall, ...given }, failures };
}
