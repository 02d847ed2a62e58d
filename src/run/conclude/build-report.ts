import { describeProblem, messageOf, Refusal } from '../../errors.js';
import { type CaseBaseline, type CaseResult, NO_USAGE, REPORT_FORMAT, type Report } from '../../records/report.js';
import type { Redacted, Redactor } from '../../redact/redactor.js';
import { totalsOf } from '../../verdict/decide.js';
import { passK } from '../../verdict/fold-trials.js';
import type { Scoped, Started } from '../prepare/prepare.js';

export type Setting = Started & Partial<Scoped>;

export type Findings = Pick<Report, 'status'> &
  Partial<Pick<Report, 'reasons' | 'warnings' | 'problems' | 'usage' | 'comparison' | 'replay'>>;

export function findingsOf(error: unknown): Findings {
  if (!(error instanceof Refusal)) return { status: 'error', reasons: [messageOf(error)] };
  return { status: 'blocked', reasons: error.problems.map(describeProblem), problems: error.problems };
}

/** The trials were redacted as they ended, each with its own mask. */
function redactCase({ trials, controls, earlierErrors, ...rest }: CaseResult, redactor: Redactor): CaseResult {
  const { acceptedEvents, ...compared } = rest.baseline ?? {};
  const result = redactor.record({ ...rest, baseline: rest.baseline && (compared as CaseBaseline) });
  if (result.baseline) result.baseline.acceptedEvents = acceptedEvents;
  return { ...result, trials, controls, earlierErrors };
}

export function buildReport(setting: Setting, findings: Findings, cases: CaseResult[] = []): Redacted<Report> {
  const { job, startedAt, redactor, bindings = {}, facts, snapshot } = setting;
  const { status, reasons = [], warnings = [], problems = [], usage = NO_USAGE, comparison, replay } = findings;
  const head = redactor.record<Omit<Report, 'cases'>>({
    formatVersion: REPORT_FORMAT,
    status,
    reasons,
    warnings,
    problems,
    hostAcceptance: 'not_tested',
    ...job.origin,
    startedAt,
    finishedAt: new Date().toISOString(),
    bindings,
    usage,
    totals: totalsOf(cases),
    passK: passK(cases),
    suite: facts,
    comparison,
    replay,
  });
  return { ...head, snapshot, cases: cases.map((item) => redactCase(item, redactor)) };
}
