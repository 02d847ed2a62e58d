import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { type Problem, Refusal } from '../errors.js';
import { Budget } from '../model/budget.js';
import type { Event } from '../records/transcript.js';
import type { Job } from '../run/job.js';
import { finishTrial, sit } from '../run/play/play-trial.js';
import { openProviders, requireKeysAndPrices } from '../run/play/providers.js';
import type { Scoped, Started } from '../run/prepare/prepare.js';
import { problemAt } from '../suite/files/entry.js';
import { suggest } from '../suite/nearest.js';
import type { Rubric } from '../suite/rubric.js';
import type { Case, Suite } from '../suite/suite.js';
import { collecting } from '../suite/validate.js';
import type { Evidence } from './agreement.js';
import { judgeOf, type Pair } from './pairs.js';

/** What takes the place of the cases' own rubric and of the config's judge. */
export interface NewJudge {
  rubric?: string;
  model?: string;
}

interface Hearing {
  pair: Pair;
  item: Case;
  events: Event[];
}

/** A threshold that the rubric cannot score would be dropped, and the judge would look more lenient than it is. */
function underRubric(item: Case, rubric: Rubric, { refusal }: Pair): Case {
  const advice = 'Keep to the labels of one rubric with --only.';
  if (!item.question?.rubric)
    throw refusal(`"${item.id}" has no rubric, and so no thresholds for ${rubric.id}. ${advice}`);
  const lacking = Object.keys(item.thresholds).find((score) => !['overall', ...rubric.scores].includes(score));
  if (lacking)
    throw refusal(`"${item.id}" has a threshold on ${lacking}, which ${rubric.id} does not score. ${advice}`);
  return { ...item, question: { ...item.question, rubric } };
}

function hearingsOf(pairs: readonly Pair[], { cases, rubrics }: Suite, rubricId: string | undefined): Hearing[] {
  const rubric = rubrics.get(rubricId ?? '');
  if (rubricId !== undefined && !rubric)
    throw new Refusal(`--rubric: there is no rubric "${rubricId}".${suggest(rubricId, [...rubrics.keys()])}`);
  const byId = new Map(cases.map((item) => [item.id, item]));
  const hearingOf = (pair: Pair): Hearing => {
    const { events, refusal } = pair;
    const item = byId.get(pair.case);
    if (!events)
      throw refusal(`there is no dialog of "${pair.case}" to judge again. Name the run's folder with --from.`);
    if (!item?.question) throw refusal(`the suite no longer has a judged case "${pair.case}". Clear this label.`);
    return { pair, events, item: rubric ? underRubric(item, rubric, pair) : item };
  };
  const problems: Problem[] = [];
  const hearings = pairs.flatMap((pair) => collecting(problems, () => hearingOf(pair)) ?? []);
  if (problems.length > 0) throw new Refusal(problems);
  return hearings;
}

/** The suite as if it had neither an app nor simulated users, so that only the judge needs a key and a price. */
function judgeOnly(
  suite: Suite,
  hearings: readonly Hearing[],
  model: string | undefined,
): Pick<Scoped, 'suite' | 'cases'> {
  const { app, judge } = suite.config;
  if (!judge) throw new Refusal([problemAt(suite.source, [], 'there is no `judge`.')]);
  const config = {
    ...suite.config,
    app: { ...app, model: undefined },
    judge: { ...judge, model: model ?? judge.model },
  };
  const cases = hearings.map(({ item }) => ({
    item: { ...item, script: { ...item.script, steps: [] } },
    repetitions: 1,
  }));
  return { suite: { ...suite, config }, cases };
}

function openBudget({ config }: Suite, { signal }: Job): Budget {
  const budget = new Budget(config.budget);
  setMaxListeners(0, signal);
  signal.addEventListener('abort', () => budget.stop('The run was interrupted.'));
  return budget;
}

/** Has the labelled dialogs graded as a run would grade them today. The app is not started. */
export async function rejudge(
  { pairs, unlabelled }: Evidence,
  suite: Suite,
  started: Started,
  { rubric, model }: NewJudge,
): Promise<Evidence> {
  const hearings = hearingsOf(pairs, suite, rubric);
  const prepared = { ...started, ...judgeOnly(suite, hearings, model) };
  requireKeysAndPrices(prepared);
  const budget = openBudget(suite, started.job);
  const { judge } = openProviders(prepared, budget);

  const judged = await pLimit(suite.config.concurrency).map(hearings, async ({ pair, item, events }) => {
    const sitting = sit(pair.trial ?? 1, prepared);
    const trial = await finishTrial(item, { events, checks: [] }, sitting, judge?.model(sitting.requests));
    return { ...pair, rubric: item.question?.rubric?.id, ...judgeOf(trial) };
  });
  const rejudged = { model: prepared.suite.config.judge?.model ?? '', usage: budget.usage };
  return { pairs: judged, unlabelled, standIn: Boolean(judge?.standIn), rejudged };
}
