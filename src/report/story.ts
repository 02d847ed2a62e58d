import type { CaseResult, Report, SuiteFacts } from '../records/report.js';
import type { RunStatus } from '../records/status.js';
import type { Trial } from '../records/trial.js';
import type { Redacted } from '../redact/redactor.js';
import { cite } from '../verdict/grade.js';
import { formatScore, plural } from '../verdict/numbers.js';
import { type Block, code, firstOf, heading, messages, paragraph, section, type Tone } from './blocks.js';
import { clipped } from './escape.js';
import { formatCount, formatDelta, formatUsd, shellWord } from './format.js';

const VERDICTS: Record<RunStatus, [string, Tone]> = {
  passed: ['passed', 'good'],
  failed: ['failed', 'bad'],
  error: ['error, no verdict', 'bad'],
  blocked: ['blocked, nothing was spent', 'bad'],
  checked: ['checked, no case was played', 'warn'],
  disabled: ['disabled, no case was played', 'warn'],
  partial: ['partial, one shard', 'warn'],
};

const BINDING_NAMES: Record<string, string> = {
  boundFiles: 'bound files',
  toolContract: 'tools',
  fixtures: 'fixtures and modules',
  runner: 'golden-eval itself',
};

function headline({ totals, suite, comparison }: Report): string {
  const counts = Object.entries({
    passed: totals.passed,
    failed: totals.failed,
    error: totals.errors,
    'not run': totals.notRun,
  });
  const outcome = counts.filter(([, count]) => count > 0).map(([status, count]) => `${count} ${status}`);
  const mean = totals.meanOverall === null ? '' : ` Mean overall ${formatScore(totals.meanOverall)}.`;
  const first = comparison && !comparison.against ? ' This is a first run: there is no baseline yet.' : '';
  return `${totals.cases} of ${plural(suite?.totalCases ?? 0, 'case')}, ${totals.compared} compared: ${outcome.join(', ')}.${mean}${first}`;
}

function standInNotice(suite: SuiteFacts | undefined): Block[] {
  const roles = [suite?.app.standIn && 'the app', suite?.judge?.standIn && 'the judge'].filter(Boolean);
  if (roles.length === 0) return [];
  return [
    paragraph(`A scripted stand-in played ${roles.join(' and ')}. These results say nothing about a real model.`),
  ];
}

function planBlocks({ plan, totalCases, budget, rubrics }: SuiteFacts): Block[] {
  const requestCap = budget.maxRequests ? ` and ${budget.maxRequests} requests` : '';
  const rows = rubrics.map(({ id, scores, overall }) => [id, scores.join(', '), overall]);
  return section('Plan', [
    paragraph(
      `${plan.cases} of ${plural(totalCases, 'case')}, ${plural(plan.trials, 'trial')}. A passing run needs at least ` +
        `${plural(plan.leastRequests, 'request')} and costs at most ${formatUsd(plan.mostUsd)}. ` +
        `The budget is ${formatUsd(budget.maxUsd)}${requestCap}.`,
    ),
    ...firstOf(rows, 50, (shown) => [{ type: 'table', head: ['Rubric', 'Scores', 'Overall'], rows: shown }]),
  ]);
}

/** Safety first, then what failed, what regressed, and what could not be decided. */
function severity({ kind, status, baseline }: CaseResult): number {
  if (status === 'failed') return kind === 'safety' ? 4 : 3;
  return baseline?.verdict === 'regressed' ? 2 : status === 'error' ? 1 : 0;
}

/** Where only the overall is at fault, the lowest scores say why. */
function lowestScores({ judge, reasons }: Trial): string[] {
  return Object.entries(judge?.scores ?? {})
    .sort(([, a], [, b]) => (a.score ?? 0) - (b.score ?? 0))
    .slice(0, 2)
    .filter(([name]) => !reasons.some((given) => given.startsWith(`${name} `)))
    .map(([name, { score, turns, reason }]) => `${name} ${score}${cite(turns)}: ${reason}`);
}

function caseBlocks(item: CaseResult): Block[] {
  const { id, kind, status, baseline, trials } = item;
  const regressed = baseline?.verdict === 'regressed';
  const troubled = trials.filter((trial) => trial.status !== 'passed');
  const explained = troubled.length > 0 ? troubled.slice(0, 3) : trials.slice(0, 1);
  const lines = explained.flatMap((trial) => {
    const byOverall = trial.status === 'passed' || trial.reasons[0]?.startsWith('overall');
    const prefix = trials.length > 1 ? `Trial ${trial.number} of ${trials.length}: ` : '';
    return [...trial.reasons, ...(byOverall ? lowestScores(trial) : [])].slice(0, 8).map((line) => prefix + line);
  });
  const state = [status !== 'passed' && status, regressed && 'regressed', kind === 'safety' && 'safety case'];
  return [
    heading(3, `${id}: ${state.filter(Boolean).join(', ')}`, 'bad'),
    paragraph([`${item.file}${item.line ? `:${item.line}` : ''}`, item.description].filter(Boolean).join(' · ')),
    {
      type: 'list',
      items: [...(baseline?.reason ? [baseline.reason] : []), ...lines].map((line) => clipped(line, 700)),
    },
  ];
}

function troubleBlocks({ cases, suite }: Report, most: number): Block[] {
  const troubled = cases.filter((item) => severity(item) > 0).sort((a, b) => severity(b) - severity(a));
  const [worst] = troubled;
  if (!worst) return [];
  const config = suite && suite.config !== 'golden-eval.yaml' ? ` --config ${shellWord(suite.config)}` : '';
  return section('What went wrong', [
    ...firstOf(troubled, most, (shown) => shown.flatMap(caseBlocks)),
    paragraph('To play one case again:'),
    code(`golden-eval run${config} --case ${shellWord(worst.id)}`),
  ]);
}

function baselineBlocks({ comparison, cases }: Report, most: number): Block[] {
  if (!comparison) return [];
  const { against, changed, updated } = comparison;
  const effect = updated ? 'This run is the new baseline.' : 'This run does not update the baseline.';
  if (!against) return section('Baseline', [paragraph(`There was none to compare with. ${effect}`)]);
  const when = `${against.startedAt.slice(0, 16).replace('T', ' ')} UTC${against.commit ? `, commit ${against.commit.slice(0, 7)}` : ''}`;
  const changes = changed.map((name) => BINDING_NAMES[name] ?? name).join(', ') || 'nothing that golden-eval hashes';
  const rows = cases
    .flatMap(({ id, scores, baseline: { overall, delta, verdict } = {} }) =>
      delta ? [{ id, overall, now: scores.overall, delta, verdict }] : [],
    )
    .sort((a, b) => a.delta - b.delta)
    .map(({ id, overall = 0, now = 0, delta, verdict = '' }) => [
      id,
      formatScore(overall),
      formatScore(now),
      formatDelta(delta),
      verdict,
    ]);
  return section('Baseline', [
    paragraph(`Compared with the run of ${when}. Changed since: ${changes}. ${effect}`),
    ...firstOf(rows, most, (shown) => [
      { type: 'table', head: ['Case', 'Baseline', 'Now', 'Change', 'Verdict'], rows: shown },
    ]),
  ]);
}

function costBlocks({ usage }: Report, { budget, app }: SuiteFacts): Block[] {
  const requests = budget.maxRequests
    ? `${usage.requests} of ${budget.maxRequests} requests`
    : plural(usage.requests, 'request');
  return section('Cost', [
    paragraph(
      `${formatUsd(usage.usd)} of ${formatUsd(budget.maxUsd)}, estimated with no cache discount. ${requests}, ` +
        `${formatCount(usage.inputTokens)} input tokens (${formatCount(usage.cachedTokens)} cached) and ` +
        `${formatCount(usage.outputTokens)} output tokens.`,
    ),
    ...(app.type === 'model' ? [] : [paragraph(`What the ${app.type} app itself spends is outside this budget.`)]),
  ]);
}

const LIMITS_OF_GREEN =
  "A pass means that these cases passed, by a model's fallible judgement. Other dialogs, the real ChatGPT host, " +
  'OAuth sign-in, widget rendering and native apps were not tested, and no manual review is replaced.';

/** The verdict and why, then what broke, what changed and what it cost. Lists stop at `most` entries, worst first. */
export function story(report: Redacted<Report>, most: number): Block[] {
  const { status, reasons, warnings, suite, cases } = report;
  const [verdict, tone] = VERDICTS[status];
  const played = suite && cases.length > 0;
  return [
    heading(1, `golden-eval: ${verdict}`, tone),
    ...(played ? [paragraph(headline(report))] : []),
    ...firstOf(reasons, 200, messages),
    ...standInNotice(suite),
    ...section('Warnings', firstOf(warnings, 50, messages)),
    ...(suite && status === 'checked' ? planBlocks(suite) : []),
    ...troubleBlocks(report, most),
    ...baselineBlocks(report, most),
    ...(played ? [...costBlocks(report, suite), ...section('Not tested', [paragraph(LIMITS_OF_GREEN)])] : []),
  ];
}
