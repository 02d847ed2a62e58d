import { type AcceptedCase, type Baseline, type BaselinePart, baselineOf } from '../records/baseline.js';
import type { CaseResult } from '../records/report.js';
import type { CaseFacts, Reference } from './comparability.js';
import { failsMostFurther } from './compare.js';
import { advance, NO_HISTORY } from './confirmed/history.js';
import { further, overalls, planned } from './fold-trials.js';
import { mean } from './numbers.js';
import { TREND_RUNS, trendPoint } from './trend.js';

const STATUS_RUNS = 10;

/** What is the same for both parts. */
export type RunFacts = Pick<BaselinePart, 'run' | 'bindings' | 'snapshot' | 'allowances' | 'noisy'>;

/** What the baseline knows of a case that is still the same case. An edit or an acceptance starts afresh. */
export function carriedOver({ standings }: Reference, id: string): AcceptedCase | undefined {
  const standing = standings.get(id);
  return standing?.state === 'comparable' ? standing.accepted : undefined;
}

function nextCases(results: readonly CaseResult[], reference: Reference, startedAt: string): AcceptedCase[] {
  const histories = advance(
    results.map(({ id, trials, baseline }) => ({
      isInconclusive: baseline?.verdict === 'inconclusive',
      history: carriedOver(reference, id)?.history ?? NO_HISTORY,
      scores: overalls(planned(trials)),
    })),
  );
  return results.map((result, index) => {
    const { id, definition, scores, trials } = result;
    const { thresholds, rules, controls } = reference.facts.get(id) as CaseFacts;
    const before = carriedOver(reference, id);
    const passed = result.status === 'passed';
    const tookMs = mean(trials.map(({ durationMs }) => durationMs));
    return {
      id,
      definition,
      statuses: [...(before?.statuses ?? []), passed ? ('passed' as const) : ('failed' as const)].slice(-STATUS_RUNS),
      // One unlucky night must not stop the case from being a suspect when it really breaks.
      passing: passed || (Boolean(before?.passing) && further(trials).length > 0 && !failsMostFurther(result)),
      failingSince: passed ? undefined : (before?.failingSince ?? startedAt),
      // A tolerated failure that a check caught has no scores, and must not erase the ones to come back to.
      scores: scores.overall === undefined && before ? before.scores : scores,
      history: histories[index] ?? NO_HISTORY,
      thresholds,
      rules,
      controls,
      recording: trials.find(({ status }) => status === 'passed')?.dialogId ?? before?.recording,
      durationMs: Math.round((tookMs + (before?.durationMs ?? tookMs)) / 2),
    };
  });
}

/** The parts that a passed run puts in place of the old ones. */
export function nextBaseline(results: readonly CaseResult[], reference: Reference, facts: RunFacts): Baseline {
  const parts: Baseline['parts'] = {};
  for (const kind of reference.kinds) {
    const played = results.filter((result) => result.kind === kind);
    const before = reference.baseline.parts[kind];
    if (played.length === 0 && !before?.cases.length) continue;
    const rubrics = played.flatMap(({ id }) => reference.facts.get(id)?.rubric ?? []);
    parts[kind] = {
      ...facts,
      // With all history gone, as after a new judge, so is what was known of its noise.
      noisy: facts.noisy && played.some(({ id }) => carriedOver(reference, id)),
      rubrics: Object.fromEntries(rubrics.flatMap(({ id, hash }) => (id ? [[id, hash]] : []))),
      trend: [...(before?.trend ?? []), trendPoint(facts.run, played)].slice(-TREND_RUNS),
      cases: nextCases(played, reference, facts.run.startedAt),
    };
  }
  return baselineOf(parts);
}
