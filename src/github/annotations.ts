import { describeProblem } from '../errors.js';
import type { Report } from '../records/report.js';
import { EXIT_CODES } from '../records/status.js';
import { casesToShow, causesOf, severity, stateOf } from '../report/failures.js';

/** The runner shows no more than this of each level for a step. */
const MOST_PER_LEVEL = 10;

export interface Annotation {
  level: 'error' | 'warning';
  title: string;
  message: string;
  file?: string;
  line?: number;
}

/** The verdict comes first, so that the limit never drops it. */
export function annotationsOf(report: Report): Annotation[] {
  const red = EXIT_CODES[report.status] !== 0;
  const placed = new Set(report.problems.map(describeProblem));
  const reasons = report.reasons.filter((reason) => !placed.has(reason));
  const title = `golden-eval: ${report.status}`;
  const all: Annotation[] = [
    ...(red && reasons.length > 0 ? [{ level: 'error' as const, title, message: reasons.join('\n') }] : []),
    ...report.problems.map((problem) => ({ level: 'error' as const, title, ...problem })),
    ...report.warnings.map((message) => ({ level: 'warning' as const, title: 'golden-eval', message })),
    ...casesToShow(report)
      .slice(0, MOST_PER_LEVEL)
      .map(
        (result): Annotation => ({
          level: red && severity(result) > 1 ? 'error' : 'warning',
          title: `${result.id}: ${stateOf(result)}`,
          message: causesOf(result, report.startedAt).join(' ') || result.status,
          file: result.file,
          line: result.line,
        }),
      ),
  ];
  return ['error', 'warning'].flatMap((level) => all.filter((one) => one.level === level).slice(0, MOST_PER_LEVEL));
}
