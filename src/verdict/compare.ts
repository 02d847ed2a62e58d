import type { CaseBaseline, CaseResult, Comparison } from '../records/report.js';
import type { BaselineConfig } from '../suite/schema/config.js';
import { formatScore } from '../wording.js';
import type { Reference, Standing } from './comparability.js';
import { assess, type Change, type Sample } from './confirmed/rule.js';
import { compareFixed } from './fixed-rule.js';
import { further, hasVerdict, overalls, planned } from './fold-trials.js';
import { tidy } from './numbers.js';

export interface Compared extends Pick<Comparison, 'mean' | 'detectable'> {
  byCase: Map<string, CaseBaseline>;
  /** The cases that need further trials. */
  suspects: string[];
  noisy: boolean;
}

interface Stage {
  screening: boolean;
  isShard: boolean;
}

export function failsMostFurther({ trials }: CaseResult): boolean {
  const retries = further(trials);
  return retries.filter(({ status }) => status === 'failed').length > retries.length / 2;
}

/** Further trials that were cut short decide nothing. The run is an error for them. */
function sampleOf({ trials }: CaseResult, { state, accepted }: Standing): Sample | undefined {
  const scores = overalls(planned(trials));
  if (state !== 'comparable' || scores.length === 0 || accepted.history.reference.length === 0) return undefined;
  const retries = further(trials);
  return {
    history: accepted.history,
    scores,
    further: retries.length > 0 && retries.every(hasVerdict) ? overalls(retries) : undefined,
  };
}

const describeFall = ({ reference, delta }: Change) =>
  `overall fell from ${formatScore(reference)} to ${formatScore(reference + delta)}`;

function describeChange(change: Change, retried: number): CaseBaseline {
  const { reference, delta, noise } = change;
  // A case that is retried only to measure the suite's noise need not have fallen.
  const verdict = change.verdict === 'suspected' && delta >= 0 ? 'unchanged' : change.verdict;
  // No score lies outside 0 to 10.
  const interval: Change['interval'] = change.interval && [
    Math.max(change.interval[0], tidy(-reference)),
    Math.min(change.interval[1], tidy(10 - reference)),
  ];
  const fall = describeFall(change);
  const reasons: Partial<Record<Change['verdict'], string>> = {
    regressed:
      retried > 0 ? `${fall}, and ${retried} further trials bore it out.` : `${fall}, in a suite that shows no noise.`,
    suspected: `${fall}. No further trials were bought to confirm it, since the run is red already.`,
    inconclusive: `${fall}. That is neither proven nor cleared, so these scores are kept out of the baseline.`,
  };
  return { overall: reference, delta, interval, noise, verdict, reason: reasons[verdict] };
}

function compareConfirmed(
  results: readonly CaseResult[],
  reference: Reference,
  limits: BaselineConfig,
  stage: Stage,
): Compared {
  const { screening } = stage;
  const standingOf = (id: string) => reference.standings.get(id) as Standing;
  const sampled = results.flatMap((result) => {
    const sample = sampleOf(result, standingOf(result.id));
    return sample ? [{ id: result.id, sample }] : [];
  });
  const wasNoisy = Object.values(reference.baseline.parts).some(({ noisy }) => noisy);
  const { changes, ...suiteWide } = assess(
    sampled.map(({ sample }) => sample),
    limits,
    { wasNoisy, ...stage },
  );
  const changeOf = new Map(sampled.map(({ id }, index) => [id, changes[index]]));

  const suspects: string[] = [];
  const compare = (result: CaseResult): CaseBaseline => {
    const { state, accepted } = standingOf(result.id);
    if (state !== 'comparable') return { verdict: state };
    const change = changeOf.get(result.id);
    const retries = further(result.trials);
    const byScore: CaseBaseline = change
      ? describeChange(change, retries.length)
      : { verdict: hasVerdict(result) ? 'unchanged' : 'not_compared' };
    const newlyFails = accepted.passing && result.status === 'failed';
    if (screening && (change?.retry || newlyFails)) suspects.push(result.id);
    const fall = change && change.delta < 0 ? `${describeFall(change)}. ` : '';
    if (screening && newlyFails)
      return { ...byScore, verdict: 'suspected', reason: `${fall}It passed in the baseline.` };
    if (!retries.every(hasVerdict)) {
      const reason = `${fall}Its further trials could not all be played, so a regression is not ruled out.`;
      return { ...byScore, verdict: 'suspected', reason };
    }
    // A case that passed is not failed by its further trials, unless checks left too few of them to measure the drop.
    const unmeasured = accepted.passing && overalls(retries).length < retries.length / 2;
    if (!(newlyFails || unmeasured) || !failsMostFurther(result)) return byScore;
    const failed = retries.filter(({ status }) => status === 'failed').length;
    return {
      ...byScore,
      verdict: 'regressed',
      reason: `It passed in the baseline, and now failed ${failed} of ${retries.length} further trials.`,
    };
  };
  return { ...suiteWide, suspects, byCase: new Map(results.map((result) => [result.id, compare(result)])) };
}

/** With `screening`, before any further trial, it also names the cases that need them. */
export function compareWithBaseline(
  results: readonly CaseResult[],
  reference: Reference,
  limits: BaselineConfig,
  stage: Stage,
): Compared {
  const compared = compareConfirmed(results, reference, limits, {
    ...stage,
    screening: stage.screening && limits.rule === 'confirmed',
  });
  if (limits.rule === 'confirmed') return compared;
  const fixed = ({ id, scores }: CaseResult) =>
    compareFixed(scores.overall, reference.standings.get(id) as Standing, limits.maxDrop);
  const byCase = results.map(
    (result) => [result.id, { ...fixed(result), noise: compared.byCase.get(result.id)?.noise }] as const,
  );
  return { byCase: new Map(byCase), suspects: [], noisy: compared.noisy };
}
