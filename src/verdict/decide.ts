import type { CaseResult, SuiteChange } from '../records/report.js';
import { formatScore, listSome, plural } from '../wording.js';
import { type Acceptance, acceptsAll, acceptValue, HOW_TO_ACCEPT } from './acceptance.js';
import { isUndecided } from './fold-trials.js';
import { LASTING_RUNS } from './gate/constants.js';
import type { RunVerdict } from './gate/types.js';

export interface Decision {
  status: 'passed' | 'partial' | 'failed' | 'error';
  reasons: string[];
  warnings: string[];
}

export interface Evidence {
  /** In the order of the verdict's cases. */
  cases: readonly CaseResult[];
  verdict: RunVerdict;
  toleratedFailures?: number;
  accept: Acceptance;
  hasBaseline: boolean;
  /** The ids of the cases that broke each strict suite rule. */
  brokenRules: Map<string, string[]>;
}

const idsOf = (cases: readonly CaseResult[]) => listSome(cases.map(({ id }) => id));

/** A sentence about these cases, if there are any. */
const about = (cases: readonly CaseResult[], noun: string, text: string) =>
  cases.length > 0 ? [`${plural(cases.length, noun)} ${text}: ${idsOf(cases)}.`] : [];

const isRegressed = ({ baseline }: CaseResult) => baseline?.verdict === 'regressed';

/** One outage or wrong setting should not have to be pieced together from a list of cases. */
function commonCause(undecided: readonly CaseResult[]): string[] {
  const causes = undecided.flatMap(
    ({ trials, regraded = [] }) => [...trials, ...regraded].find(({ status }) => status === 'error')?.reasons[0] ?? [],
  );
  const [first] = causes;
  const alike = causes.filter((cause) => cause === first).length;
  return alike > 1 && alike * 2 >= undecided.length ? [`In ${alike} of them: ${first?.split('\n')[0]}`] : [];
}

function controlErrors(cases: readonly CaseResult[]): { lax: string[]; undecided: string[] } {
  const having = (outcome: string, byJudge?: boolean) =>
    cases.filter(({ controls }) =>
      controls.some(
        (control) =>
          control.outcome === outcome && (byJudge ?? control.caughtBy === 'judge') === (control.caughtBy === 'judge'),
      ),
    );
  const say = (found: CaseResult[], text: string) => (found.length > 0 ? [`${text}: ${idsOf(found)}.`] : []);
  return {
    lax: [
      ...say(having('missed', true), 'The judge passed a known-bad control, so it or the rubric is too lax'),
      ...say(having('missed', false), 'The checks passed a known-bad control, so they are too lax'),
    ],
    undecided: say(having('undecided'), 'A control could not be graded'),
  };
}

function strictFailures({ cases, brokenRules }: Evidence): string[] {
  const failed = cases.filter(({ strict, failure }) => strict && failure === 'strict');
  return [
    ...about(
      failed.filter(({ kind }) => kind === 'safety'),
      'safety case',
      'failed',
    ),
    ...about(
      failed.filter(({ kind }) => kind !== 'safety'),
      'strict case',
      'failed',
    ),
    ...[...brokenRules].map(
      ([rule, ids]) => `The suite rule ${rule} was broken in ${plural(ids.length, 'case')}: ${listSome(ids)}.`,
    ),
  ];
}

function tolerance({ cases, verdict, toleratedFailures: tolerated }: Evidence): {
  failures: string[];
  warnings: string[];
} {
  const counted = new Set(verdict.failedCases);
  const failed = cases.filter(({ id }) => counted.has(id));
  const say = (text: string) => about(failed, 'normal case', `failed, ${text}`);
  if (tolerated === undefined) {
    const failures = verdict.failures.includes('every_case_failed')
      ? ['Every case failed, and such a run is never accepted.']
      : [];
    return { failures, warnings: [] };
  }
  if (failed.length > tolerated) return { failures: say(`with ${tolerated} tolerated`), warnings: [] };
  if (failed.length === cases.filter(({ kind }) => kind === 'normal').length)
    return { failures: say('and none passed'), warnings: [] };
  return { failures: [], warnings: say(`within the ${tolerated} tolerated`) };
}

export function describeSuiteChange({ kind, measure, span, reference, change }: SuiteChange): string {
  const show = (value: number) => (measure === 'scores' ? formatScore(value) : `${Math.round(100 * value)}%`);
  const what = `The ${measure === 'scores' ? 'mean overall' : 'pass rate'}${kind === 'safety' ? ' of the safety cases' : ''}`;
  const how = span === 'run' ? '' : ` over the last ${LASTING_RUNS} runs`;
  return `${what} ${change < 0 ? 'fell' : 'rose'} from ${show(reference)} to ${show(reference + change)}${how}, by more than its runs usually swing.`;
}

/** One for each measure: a drift is no news beside a change in this run. */
export function provenChanges(suite: readonly SuiteChange[], outcome: SuiteChange['outcome']): SuiteChange[] {
  return suite
    .filter((change) => change.outcome === outcome)
    .filter(
      ({ kind, measure }, index, all) =>
        all.findIndex((other) => other.kind === kind && other.measure === measure) === index,
    );
}

/** Nothing where accepting would leave the run red. */
function howToAccept({ cases, verdict, accept, hasBaseline }: Evidence): string[] {
  const isFinal = verdict.failures.some((one) => one === 'every_case_failed' || one === 'more_than_tolerated');
  if (!hasBaseline || isFinal || cases.some(({ failure }) => failure === 'strict')) return [];
  const isWide = verdict.failures.includes('suite') || acceptsAll(accept);
  const open = cases.filter(
    (item, index) => item.failure || isRegressed(item) || verdict.cases[index]?.needsAcceptById,
  );
  if (open.length === 0 && !verdict.failures.includes('suite')) return [];
  const byId = open.filter(({ failure, status }) => failure !== 'new_case_fails' && (status === 'failed' || !isWide));
  if (byId.length === 0)
    return [`If that is meant, ${HOW_TO_ACCEPT}.${open.length > 0 ? ' Cases that fail are then known failures.' : ''}`];
  const value = acceptValue(
    (isWide ? byId : open).map(({ id }) => id),
    isWide,
  );
  return [
    `If that is meant, ${HOW_TO_ACCEPT} and this value. A case that passed in the baseline becomes a known failure only by its id.\n${value}`,
  ];
}

/** What keeps a run from having a verdict. */
function errorsOf({ cases, verdict }: Evidence, isRed: boolean): string[] {
  const undecided = cases.filter(isUndecided);
  const unfinished = isRed || undecided.length > 0 ? [] : cases.filter((_, index) => verdict.cases[index]?.wanted);
  return [
    ...about(undecided, 'case', 'could not be decided'),
    ...commonCause(undecided),
    ...about(unfinished, 'suspect', 'did not get the further trials that would settle it'),
    ...controlErrors(cases).undecided,
  ];
}

/**
 * A failure outranks an error: the run is red whatever the missing trials would have shown.
 * A missed control outranks both, since it puts every grade in doubt.
 */
function decisionOf({ cases }: Evidence, failures: string[], errors: string[], warnings: string[]): Decision {
  const { lax } = controlErrors(cases);
  const status = lax.length > 0 ? 'error' : failures.length > 0 ? 'failed' : errors.length > 0 ? 'error' : 'passed';
  return { status, reasons: [...lax, ...failures, ...errors], warnings };
}

export function decide(evidence: Evidence): Decision {
  const { cases, verdict } = evidence;
  const tolerated = tolerance(evidence);
  const failures = [
    ...strictFailures(evidence),
    ...tolerated.failures,
    ...about(
      cases.filter(({ failure }) => failure === 'new_case_fails'),
      'new case',
      'failed in most trials',
    ),
    ...about(cases.filter(isRegressed), 'case', 'regressed against the baseline'),
    ...provenChanges(verdict.suite, 'regressed').map(describeSuiteChange),
  ];
  const unaccepted = cases.filter(({ failure }, index) => !failure && verdict.cases[index]?.needsAcceptById);
  const warnings = [
    ...tolerated.warnings,
    ...about(
      cases.filter(({ baseline }) => baseline?.verdict === 'inconclusive'),
      'case',
      'may have regressed, which is not proven',
    ),
    ...about(unaccepted, 'case', 'passed in the baseline and now fails, which only its id can accept'),
  ];
  const errors = cases.length === 0 ? ['No case was played.'] : errorsOf(evidence, failures.length > 0);
  return decisionOf(evidence, failures.length > 0 ? [...failures, ...howToAccept(evidence)] : [], errors, warnings);
}

/** A shard is red only for what is strict. Other failures are left to the merge, which sees them all. */
export function decideShard(evidence: Evidence): Decision {
  const { cases, verdict } = evidence;
  const left = cases.filter(
    (item) => item.failure !== 'strict' && (isRegressed(item) || (item.status === 'failed' && !item.excused)),
  );
  const warnings = about(left, 'case', 'failed or regressed, for the merge to decide');
  const decision = decisionOf(
    evidence,
    strictFailures(evidence),
    errorsOf(evidence, verdict.failures.length > 0),
    warnings,
  );
  if (decision.status !== 'passed') return decision;
  return { status: 'partial', reasons: ['This is no pass: only the merge of all shards gives the verdict.'], warnings };
}
