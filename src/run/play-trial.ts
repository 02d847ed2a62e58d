import { nextMessage } from '../dialog/simulated-user.js';
import { messageOf, RunStopped } from '../errors.js';
import { judge } from '../judge/judge.js';
import type { Model } from '../model/model.js';
import type { CheckResult, RequestRecord, Trial } from '../records/trial.js';
import type { Redacted } from '../redact/redactor.js';
import type { Case } from '../suite/suite.js';
import { grade } from '../verdict/grade.js';
import { playAndCheck } from './play-case.js';
import type { Prepared } from './prepare.js';
import type { Providers } from './providers.js';

const LONGEST_REASON = 2000;

/** Only after redaction: a secret that is cut in half cannot be recognised. */
function clip(reason: string): string {
  if (reason.length <= LONGEST_REASON) return reason;
  return `${reason.slice(0, LONGEST_REASON * 0.75)} […] ${reason.slice(-LONGEST_REASON * 0.25)}`;
}

function describeCheck({ rule, turn, reason }: CheckResult): string {
  return `${turn ? `Turn ${turn}, ` : ''}${rule}: ${reason}`;
}

/** Dialog, checks, judge. Never throws: whatever goes wrong is the trial's status. */
export async function playTrial(
  item: Case,
  number: number,
  { suite, app, redactor }: Prepared,
  providers: Providers,
): Promise<Redacted<Trial>> {
  const started = performance.now();
  const requests: RequestRecord[] = [];
  const mask = redactor.mask();
  const {
    checks,
    error,
    events: raw,
  } = await playAndCheck(item, app, suite.config.app.state, (sofar) => ({
    model: providers.app?.model(requests),
    simulate: (simulation, isFirst) =>
      nextMessage(providers.simulator?.model(requests) as Model, simulation, mask.events(sofar), isFirst),
  }));
  const errors: unknown[] = error === undefined ? [] : [error];

  const events = mask.events(raw);
  const failures = checks.filter(({ status }) => status === 'failed').map(describeCheck);
  errors.push(...checks.filter(({ status }) => status === 'error').map(describeCheck));
  let judged: Pick<Trial, 'judge' | 'scores'> = { judge: null };
  if (item.question && failures.length + errors.length === 0) {
    try {
      const judgement = await judge(providers.judge?.model(requests) as Model, mask.record(item.question), events);
      const graded = grade(judgement, item.thresholds, item.question.rubric?.overall);
      failures.push(...graded.failures);
      judged = { judge: judgement, scores: graded.scores };
    } catch (error) {
      errors.push(error);
    }
  }

  const neverStarted = errors[0] instanceof RunStopped && requests.length === 0;
  const status = failures.length > 0 ? 'failed' : neverStarted ? 'not_run' : errors.length > 0 ? 'error' : 'passed';
  const trial = mask.record<Trial>({
    number,
    status,
    reasons: [...failures, ...errors.map(messageOf)],
    ...judged,
    events: [],
    checks,
    requests,
    durationMs: Math.round(performance.now() - started),
  });
  trial.events = events;
  trial.reasons = trial.reasons.map(clip);
  for (const check of trial.checks) check.reason &&= clip(check.reason);
  return trial;
}
