import type { CaseResult, Report } from '../records/report.js';
import type { Scores, Trial } from '../records/trial.js';
import { USUAL_CONFIG } from '../suite/usual-config.js';
import { further, planned } from '../verdict/fold-trials.js';
import { cite } from '../verdict/grade.js';
import { formatScore, listSome } from '../wording.js';
import { type Block, code, firstOf, heading, paragraph, section } from './blocks.js';
import { clipped } from './escape.js';
import { formatDay, shellWord } from './format.js';
import { replayLines } from './replay.js';

/** How much a case needs a look: 0 for not at all. Safety comes first, then failures, regressions and errors. */
export function severity({ kind, status, baseline, trials, controls }: CaseResult): number {
  if (controls.some(({ outcome }) => outcome === 'missed')) return 6;
  if (status === 'failed') return kind === 'safety' ? 5 : 4;
  if (baseline?.verdict === 'regressed') return 3;
  if (status === 'error' || trials.some((trial) => trial.status === 'error')) return 2;
  // Where the run stopped before a case began, its controls are no news.
  if (status !== 'not_run' && controls.some(({ outcome }) => outcome === 'undecided')) return 2;
  return baseline?.verdict === 'suspected' || baseline?.verdict === 'inconclusive' ? 1 : 0;
}

/** Where only the overall is at fault, the lowest scores say why. */
function lowestScores({ judge }: Trial, thresholds: Scores): string[] {
  return (
    Object.entries(judge?.scores ?? {})
      .sort(([, a], [, b]) => (a.score ?? 0) - (b.score ?? 0))
      .slice(0, 2)
      // One that misses its own threshold is among the trial's reasons.
      .filter(([name, { score }]) => score !== null && score >= (thresholds[name] ?? 0))
      .map(([name, { score, turns, reason }]) => `${name} ${score}${cite(turns)}: ${reason}`)
  );
}

function trialPrefix(trial: Trial, trials: readonly Trial[]): string {
  const count = planned(trials).length;
  if (trial.further) return `Further trial ${trial.number - count} of ${trials.length - count}: `;
  return count > 1 ? `Trial ${trial.number} of ${count}: ` : '';
}

/** A regression's reason says this itself. */
function furtherTally({ status, baseline, trials }: CaseResult): string[] {
  const retries = further(trials);
  if (status !== 'failed' || retries.length === 0 || baseline?.reason) return [];
  return [
    `It failed ${retries.filter((trial) => trial.status === 'failed').length} of ${retries.length} further trials.`,
  ];
}

function trialLines({ trials, thresholds, baseline }: CaseResult): string[] {
  const shown = trials.filter(({ reasons }) => reasons.length > 0);
  // Trials that failed alike are told once.
  const distinct = [...new Map(shown.toReversed().map((trial) => [trial.reasons.join(), trial])).values()].sort(
    (a, b) => a.number - b.number,
  );
  const explained = distinct.length > 0 ? distinct.slice(0, 3) : trials.slice(0, baseline?.reason ? 1 : 0);
  return explained.flatMap((trial) => {
    const byOverall = trial.status === 'passed' || (trial.scores?.overall ?? 10) < (thresholds.overall ?? 0);
    const prefix = trialPrefix(trial, trials);
    return [...trial.reasons, ...(byOverall ? lowestScores(trial, thresholds) : [])]
      .slice(0, 8)
      .map((line) => prefix + line);
  });
}

function controlLines({ controls, thresholds }: CaseResult): string[] {
  return controls.flatMap(({ description, caughtBy, outcome, trial }) => {
    const label = `Control ${trial.number}${description ? ` (${description})` : ''}`;
    if (outcome === 'caught') return [];
    if (outcome === 'undecided') return [`${label} could not be graded: ${trial.reasons[0] ?? 'the run had stopped.'}`];
    const catcher = /^(judge|checks)$/.test(caughtBy) ? caughtBy : `check ${caughtBy}`;
    const score = trial.scores?.overall === undefined ? '' : ` with overall ${formatScore(trial.scores.overall)}`;
    return [
      `${label} is known to be bad, and passed the ${catcher}${score}.`,
      ...lowestScores(trial, thresholds).map((line) => `${label}: ${line}`),
    ];
  });
}

/** Why a case needs a look, a line for each cause. */
export function causesOf(item: CaseResult, startedAt: string): string[] {
  if (item.replay) return replayLines(item);
  const { reason, failingSince = startedAt } = item.baseline ?? {};
  const since = failingSince === startedAt ? [] : [`Failing since ${formatDay(failingSince)}.`];
  return [...controlLines(item), ...(reason ? [reason] : []), ...since, ...trialLines(item), ...furtherTally(item)];
}

export function stateOf({ kind, status, baseline, controls, replay }: CaseResult): string {
  if (replay) return replay;
  const states = [
    controls.some(({ outcome }) => outcome === 'missed') && 'control not caught',
    controls.some(({ outcome }) => outcome === 'undecided') && 'control not graded',
    status !== 'passed' && status,
    baseline?.verdict === 'regressed' && 'regressed',
    baseline?.verdict === 'suspected' && status === 'passed' && 'suspected',
    baseline?.verdict === 'inconclusive' && 'inconclusive',
    kind === 'safety' && 'safety case',
  ];
  return states.filter(Boolean).join(', ');
}

export function casesToShow({ cases }: Report): CaseResult[] {
  return cases.filter((item) => severity(item) > 0).sort((a, b) => severity(b) - severity(a));
}

export function rerunCommand({ suite, replay }: Report, id: string): string {
  const config = suite && suite.config !== USUAL_CONFIG ? ` --config ${shellWord(suite.config)}` : '';
  return `golden-eval ${replay ? 'replay' : 'run'}${config} --case ${shellWord(id)}`;
}

const TOLD_SUSPECTS = 3;

/** An outage gives every case the same error, and a fall of the mean makes many a suspect. */
function withoutRepeats(shown: readonly CaseResult[], startedAt: string) {
  const errors = new Set<string>();
  let suspects = 0;
  const isNews = (item: CaseResult) => {
    if (severity(item) === 1) return ++suspects <= TOLD_SUSPECTS;
    return item.status !== 'error' || errors.size < errors.add(causesOf(item, startedAt).join()).size;
  };
  const told = new Set(shown.filter(isNews));
  return { told: [...told], untold: shown.filter((item) => !told.has(item)) };
}

export function failureBlocks(report: Report, most: number): Block[] {
  const shown = casesToShow(report);
  const [worst] = shown;
  if (!worst) return [];
  const isNew = ({ baseline }: CaseResult) => report.status === 'passed' && baseline?.failingSince === report.startedAt;
  const linesOf = (item: CaseResult) => [
    ...(isNew(item) ? ['Failing since this run.'] : []),
    ...causesOf(item, report.startedAt),
  ];
  const caseBlocks = (item: CaseResult): Block[] => [
    heading(3, `${item.id}: ${stateOf(item)}`, 'bad'),
    paragraph([`${item.file}${item.line ? `:${item.line}` : ''}`, item.description].filter(Boolean).join(' · ')),
    { type: 'list', items: linesOf(item).map((line) => clipped(line, 700)) },
  ];
  const { told, untold } = withoutRepeats(shown, report.startedAt);
  return section(
    report.status === 'passed' ? (worst.status === 'failed' ? 'Tolerated' : 'In doubt') : 'What went wrong',
    [
      ...firstOf(told, most, (shown) => shown.flatMap(caseBlocks)),
      ...(untold.length > 0
        ? [
            paragraph(
              `Like the above: ${listSome(
                untold.map(({ id }) => id),
                20,
              )}.`,
            ),
          ]
        : []),
      paragraph('To play one case again:'),
      code(rerunCommand(report, worst.id)),
    ],
  );
}
