import { runChecks } from '../../checks/run-checks.js';
import { controlEvents } from '../../dialog/control-events.js';
import { nextMessage } from '../../dialog/simulated-user.js';
import { messageOf, RunStopped } from '../../errors.js';
import { judge } from '../../judge/judge.js';
import type { Model } from '../../model/model.js';
import type { CheckResult, ControlResult, RequestRecord, Trial } from '../../records/trial.js';
import type { Mask } from '../../redact/mask.js';
import type { Redacted } from '../../redact/redactor.js';
import { type Check, isStateCheck } from '../../suite/schema/check.js';
import type { Control } from '../../suite/schema/control.js';
import type { Case } from '../../suite/suite.js';
import { grade } from '../../verdict/grade.js';
import type { Prepared, Started } from '../prepare/prepare.js';
import { type Played, playAndCheck } from './play-case.js';
import type { Providers } from './providers.js';

const LONGEST_REASON = 2000;

/** Only after redaction: a secret that is cut in half cannot be recognised. */
export function clip(reason: string): string {
  if (reason.length <= LONGEST_REASON) return reason;
  return `${reason.slice(0, LONGEST_REASON * 0.75)} […] ${reason.slice(-LONGEST_REASON * 0.25)}`;
}

function describeCheck({ rule, turn, reason }: CheckResult): string {
  return `${turn ? `Turn ${turn}, ` : ''}${rule}: ${reason}`;
}

export function emptyTrial(number: number): Trial {
  return { number, status: 'not_run', reasons: [], events: [], checks: [], judge: null, requests: [], durationMs: 0 };
}

/** A trial under way. */
export interface Sitting {
  number: number;
  started: number;
  mask: Mask;
  requests: RequestRecord[];
}

export function sit(number: number, { redactor }: Started): Sitting {
  return { number, started: performance.now(), mask: redactor.mask(), requests: [] };
}

/** Has a checked dialog judged, if there is a judge and the checks left the trial open, and redacts the result. */
export async function finishTrial(
  item: Case,
  { events: raw, checks, error }: Omit<Played, 'lastTurn'>,
  { number, started, mask, requests }: Sitting,
  judgeModel: Model | undefined,
): Promise<Redacted<Trial>> {
  const failures = checks.filter(({ status }) => status === 'failed').map(describeCheck);
  const errors: unknown[] = [
    ...(error === undefined ? [] : [error]),
    ...checks.filter(({ status }) => status === 'error').map(describeCheck),
  ];
  try {
    mask.noteErrors([...failures, ...errors.map(messageOf)]);
    const events = mask.events(raw);
    let judged: Pick<Trial, 'judge' | 'scores'> = { judge: null };
    if (item.question && judgeModel && failures.length + errors.length === 0) {
      try {
        const judgement = await judge(judgeModel, mask.ofJudge(item.question), events);
        const graded = grade(judgement, item.thresholds, item.question.rubric?.overall);
        failures.push(...graded.failures);
        judged = { judge: judgement, scores: graded.scores };
      } catch (cause) {
        errors.push(cause);
      }
    }

    const neverStarted =
      errors[0] instanceof RunStopped &&
      requests.length === 0 &&
      !raw.some(({ type, turn }) => type === 'assistant' && turn > 0);
    const status = failures.length > 0 ? 'failed' : neverStarted ? 'not_run' : errors.length > 0 ? 'error' : 'passed';
    const reasons = [...failures, ...errors.map(messageOf)];
    const durationMs = Math.round(performance.now() - started);
    const rest: Trial = { number, status, reasons, ...judged, events: [], checks, requests, durationMs };
    const trial = judged.judge ? mask.ofJudge(rest) : mask.record(rest);
    mask.shareErrors(errors.map(messageOf));
    trial.events = events;
    trial.reasons = trial.reasons.map(clip);
    for (const check of trial.checks) check.reason &&= clip(check.reason);
    return trial;
  } catch (cause) {
    // The redactor itself failed, so nothing of the dialog may be kept.
    const reasons = [`The trial could not be redacted. ${messageOf(cause)}`];
    return {
      ...emptyTrial(number),
      status: failures.length > 0 ? 'failed' : 'error',
      reasons,
      requests,
    } as Trial as Redacted<Trial>;
  }
}

/** Dialog, checks, judge. Never throws: whatever goes wrong is the trial's status. */
export async function playTrial(
  item: Case,
  number: number,
  prepared: Prepared,
  providers: Providers,
): Promise<Redacted<Trial>> {
  const sitting = sit(number, prepared);
  const { mask, requests } = sitting;
  const played = await playAndCheck(item, prepared.app, prepared.suite.config.app.state, (events) => ({
    model: providers.app?.model(requests),
    simulate: (simulation, isFirst) =>
      nextMessage(providers.simulator?.model(requests) as Model, simulation, mask.events(events), isFirst),
  }));
  return finishTrial(item, played, sitting, providers.judge?.model(requests));
}

/** A control meets only what is meant to catch it, so that a check cannot hide a lax judge. */
export async function gradeControl(
  item: Case,
  number: number,
  prepared: Prepared,
  providers: Providers,
): Promise<Redacted<Trial>> {
  const control = item.controls[number - 1] as Control;
  const { caughtBy } = control;
  const sitting = sit(number, prepared);
  const events = controlEvents(control, item.script);
  if (caughtBy === 'judge')
    return finishTrial(item, { events, checks: [] }, sitting, providers.judge?.model(sitting.requests));
  // A control has no state, so a check on it would "catch" every one.
  const applies = (check: Check) => (caughtBy === 'checks' ? !isStateCheck(check) : check.id === caughtBy);
  const catchers = { id: item.id, checks: item.checks.filter(applies), rules: item.rules.filter(applies) };
  const callModule = (path: string, input: unknown) => prepared.app.modules.call(path, input);
  return finishTrial(
    item,
    { events, checks: await runChecks(catchers, events, { brokeOff: false, callModule }) },
    sitting,
    undefined,
  );
}

export function controlResult({ description, caughtBy }: Control, trial: Trial): ControlResult {
  const outcome = trial.status === 'failed' ? 'caught' : trial.status === 'passed' ? 'missed' : 'undecided';
  return { description, caughtBy, outcome, trial };
}
