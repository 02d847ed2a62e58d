import type { ReportedCase } from '../../../records/report.js';
import { plural } from '../../../wording.js';
import { formatCount } from '../../format.js';
import { toneOf } from './tones.js';

interface Props {
  title: string;
  cases: ReportedCase[];
  /** The middle of each bar. A case counts for the nearest. */
  ticks: number[];
  measure(item: ReportedCase): number;
  format(tick: number): string;
}

export function Histogram({ title, cases, ticks, measure, format }: Props) {
  const [first = 0, second = 1] = ticks;
  const bars = ticks.map((tick) => ({ tick, count: 0, red: 0 }));
  for (const item of cases) {
    const bar = bars[Math.round((measure(item) - first) / (second - first))];
    if (!bar) continue;
    bar.count += 1;
    if (toneOf(item) === 'bad') bar.red += 1;
  }
  const tallest = Math.max(...bars.map(({ count }) => count));
  const height = (count: number) => ({ height: `${Math.max(2, (count / tallest) * 130)}px` });
  return (
    <figure class="card">
      <figcaption>
        {title} <small>red: regressed, or failed and not excused</small>
      </figcaption>
      <ol class="histogram">
        {bars.map(({ tick, count, red }) => (
          <li
            key={tick}
            title={`About ${format(tick)}: ${plural(count, 'case')}, ${red} regressed, or failed and not excused`}
          >
            <b>{count > 0 && formatCount(count)}</b>
            {red > 0 && <i class="bad" style={height(red)} />}
            {count > red && <i style={height(count - red)} />}
            <span>{format(tick)}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}

export function ScoreChart({ cases }: { cases: ReportedCase[] }) {
  const scored = cases.filter(({ scores }) => scores.overall !== undefined);
  if (scored.length === 0) return null;
  const ticks = Array.from({ length: 11 }, (_, score) => score);
  return (
    <Histogram
      title="Cases by overall"
      cases={scored}
      ticks={ticks}
      measure={({ scores }) => scores.overall ?? 0}
      format={String}
    />
  );
}
