import type { RequestLog } from '../../model/model.js';
import type { CheckResult, StoredDialog } from '../../records/dialog.js';
import type { JudgeEntry } from '../../records/journal.js';
import type { Trial } from '../../records/trial.js';
import type { Mask } from '../../redact/mask.js';
import type { Case } from '../../suite/suite.js';
import { grade } from '../../verdict/grade.js';
import { listResults } from './check.js';
import { clip } from './redact-dialog.js';

type Cost = Pick<Trial, 'requests' | 'durationMs'>;

/** Counts a stage's requests and its time. */
export function startStage(): { log: RequestLog; cost(mask: Mask): Cost } {
  const log: RequestLog = { requests: [], waitedMs: 0 };
  const started = performance.now();
  return {
    log,
    cost: (mask) => ({
      // The id is the provider's own text.
      requests: log.requests.map((request) => ({
        ...request,
        requestId: request.requestId && mask.record(request.requestId),
      })),
      durationMs: Math.round(performance.now() - started - log.waitedMs),
    }),
  };
}

export function emptyTrial(number: number): Trial {
  return { number, status: 'not_run', reasons: [], checks: [], judge: null, requests: [], durationMs: 0 };
}

const describeCheck = ({ rule, turn, reason }: CheckResult) => `${turn ? `Turn ${turn}, ` : ''}${rule}: ${reason}`;

/** What a dialog and its grades add up to. */
export function trialOf(
  { thresholds, question }: Case,
  { number, dialog, dialogId, ...played }: { number: number; dialog: StoredDialog; dialogId: string } & Cost,
  judged?: JudgeEntry,
): Trial {
  const checks = listResults(dialog);
  const withStatus = (wanted: string) => checks.filter(({ status }) => status === wanted).map(describeCheck);
  const judgement = judged && 'judgement' in judged ? judged.judgement : null;
  const graded = judgement ? grade(judgement, thresholds, question?.rubric?.overall) : undefined;
  const failures = [...withStatus('failed'), ...(graded?.failures ?? [])];
  const errors = [
    ...(dialog.ending.type === 'error' ? [dialog.ending.reason] : []),
    ...withStatus('error'),
    ...(judged && 'error' in judged ? [judged.error] : []),
  ];
  return {
    number,
    status: failures.length > 0 ? 'failed' : errors.length > 0 ? 'error' : 'passed',
    reasons: [...failures, ...errors].map(clip),
    scores: graded?.scores,
    dialogId,
    checks,
    judge: judgement,
    requests: played.requests.concat(judged?.requests ?? []),
    durationMs: played.durationMs + (judged?.durationMs ?? 0),
  };
}

const CANNOT_CHECK = 'A new or edited check cannot run on this stored dialog, since some of it was masked or not kept.';

/** A stored dialog that today's grading cannot use. It is no pass, whatever the earlier checks said. */
export function unusableTrial(item: Case, played: Parameters<typeof trialOf>[1]): Trial {
  const trial = trialOf(item, played);
  return trial.status === 'passed' ? { ...trial, status: 'error', reasons: [CANNOT_CHECK] } : trial;
}
