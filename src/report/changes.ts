import type { Comparison, Report } from '../records/report.js';
import { HOW_TO_ACCEPT } from '../verdict/comparability.js';
import { FURTHER_TRIALS } from '../verdict/confirmed/further-trials.js';
import { further } from '../verdict/fold-trials.js';
import { formatScore, listSome, plural } from '../wording.js';
import { type Block, firstOf, messages, paragraph, section } from './blocks.js';
import { formatDay, formatDelta, formatUsd } from './format.js';

const TREND_ROWS = 8;
const UNCHANGED_ROWS = 5;
/** Up to this many points of the trend, the noise is partly guessed from this run's changes. */
const YOUNG_TREND = 3;

const formatInterval = (interval?: [number, number]) => interval?.map(formatDelta).join(' to ') ?? '';

function meanBlocks({ mean, detectable = {}, trend }: Comparison): Block[] {
  const drops = [
    detectable.case !== undefined && `${detectable.case.toFixed(1)} in a typical case`,
    detectable.mean !== undefined && `${formatScore(detectable.mean)} in the mean`,
  ].filter(Boolean);
  const sentences = [
    mean && `The mean overall changed by ${formatDelta(mean.delta)} (95% interval ${formatInterval(mean.interval)}).`,
    drops.length > 0 && `This run could detect a drop of ${drops.join(', and of ')}.`,
    drops.length > 0 &&
      trend.length <= YOUNG_TREND &&
      'The baseline is young, so the noise is a rough guess that real changes inflate.',
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(' '))] : [];
}

function clearedBlocks({ cases }: Report): Block[] {
  const cleared = cases
    .filter(({ status, baseline, trials }) => status === 'passed' && !baseline?.reason && further(trials).length > 0)
    .map(({ id }) => id);
  if (cleared.length === 0) return [];
  return [paragraph(`${FURTHER_TRIALS} further trials each found no regression in: ${listSome(cleared, 10)}.`)];
}

function scoreTable({ cases }: Report, most: number): Block[] {
  const rows = cases
    .flatMap(({ id, baseline }) => (baseline?.delta ? [{ id, overall: 0, ...baseline, delta: baseline.delta }] : []))
    .sort((a, b) => Number(a.verdict === 'unchanged') - Number(b.verdict === 'unchanged') || a.delta - b.delta)
    .map(({ id, overall, delta, interval, verdict }) => [
      id,
      formatScore(overall),
      formatScore(overall + delta),
      formatDelta(delta),
      formatInterval(interval),
      verdict,
    ]);
  const head = ['Case', 'Baseline', 'Now', 'Change', '95% interval', 'Verdict'];
  const notable = rows.filter((row) => row.at(-1) !== 'unchanged').length;
  return firstOf(rows, Math.min(most, notable + UNCHANGED_ROWS), (shown) => [{ type: 'table', head, rows: shown }]);
}

export function baselineBlocks(report: Report, most: number): Block[] {
  const { comparison } = report;
  if (!comparison) return [];
  const { against, changed, updated, edits } = comparison;
  const effect = updated ? 'This run is the new baseline.' : 'This run does not update the baseline.';
  if (!against) return section('Baseline', [paragraph(`There was none to compare with. ${effect}`)]);
  const when = `${formatDay(against.startedAt)}${against.commit ? `, commit ${against.commit.slice(0, 7)}` : ''}`;
  const changes = changed.join(', ') || 'nothing that golden-eval hashes';
  const { loosened, ...cases } = edits;
  const listed = Object.entries(cases).flatMap(([how, ids]) =>
    ids.length > 0 ? `${plural(ids.length, 'case')} ${how}: ${listSome(ids, 10)}.` : [],
  );
  const waived = comparison.accept
    ? ` The comparison was waived for ${comparison.accept === true ? 'all cases' : listSome(comparison.accept)}.`
    : '';
  return [
    ...section('What changed in the app', firstOf(comparison.differences, most, messages)),
    ...section('Baseline', [
      paragraph(`Compared with the run of ${when}. Changed since: ${changes}.${waived} ${effect}`),
      ...(report.totals.regressions > 0 || comparison.mean?.regressed
        ? [
            paragraph(
              `If the change is meant, ${HOW_TO_ACCEPT}. A case that then goes on failing is tolerated like any other.`,
            ),
          ]
        : []),
      ...meanBlocks(comparison),
      ...clearedBlocks(report),
      ...scoreTable(report, most),
    ]),

    ...section('Edits to the suite', firstOf([...listed, ...loosened], most, messages)),
  ];
}

function calibrationLines(cases: Report['cases']): string[] {
  const controls = cases.flatMap((item) => item.controls);
  const caught = controls.filter(({ outcome }) => outcome === 'caught').length;
  const picked = cases.flatMap(({ trials }) => trials.filter(({ review }) => review)).length;
  return [
    ...(controls.length > 0 ? [`${caught} of ${plural(controls.length, 'known-bad control')} caught.`] : []),
    ...(picked > 0 ? [`${plural(picked, 'trial')} to label in review.csv, for golden-eval calibrate.`] : []),
  ];
}

export function stabilityBlocks({ cases, passK }: Report): Block[] {
  const flaky = cases.filter((item) => item.flaky).map(({ id }) => id);
  const near = cases.flatMap(({ id, scores, thresholds, nearThreshold = [] }) =>
    nearThreshold.map((name) => `${id} (${name} ${formatScore(scores[name] ?? 0)}, threshold ${thresholds[name]})`),
  );
  const percent = (chance = 0) => `${formatScore(chance * 100)}%`;
  const lines = [
    passK &&
      `pass^1 is ${percent(passK[0])}, and pass^${passK.length}, the chance that ${passK.length} trials of a case all pass, is ${percent(passK.at(-1))}.`,
    flaky.length > 0 && `Flaky: ${listSome(flaky, 10)}.`,
    near.length > 0 && `On a threshold, or within their noise of one: ${listSome(near, 10)}.`,
  ];
  return [
    ...section('Stability', messages(lines.filter((line) => typeof line === 'string'))),
    ...section('Calibration', messages(calibrationLines(cases))),
  ];
}

export function trendBlocks({ comparison, startedAt }: Report): Block[] {
  const trend = comparison?.trend ?? [];
  if (trend.length < 2) return [];
  const rows = trend
    .slice(-TREND_ROWS)
    .map((point) => [
      point.startedAt === startedAt ? 'this run' : formatDay(point.startedAt),
      point.release ?? point.commit?.slice(0, 7) ?? '',
      point.meanOverall === null ? '' : formatScore(point.meanOverall),
      `${point.passed} of ${point.cases}`,
      formatUsd(point.usd),
    ]);
  return section('Trend', [{ type: 'table', head: ['Run', 'Commit', 'Mean overall', 'Passed', 'Cost'], rows }]);
}
