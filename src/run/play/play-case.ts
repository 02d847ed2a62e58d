import type { AppUnderTest } from '../../app/app-under-test.js';
import { runChecks, screenCall } from '../../checks/run-checks.js';
import { type Cast, type Course, playDialog } from '../../dialog/play-dialog.js';
import { AppFailure } from '../../errors.js';
import type { Model } from '../../model/model.js';
import type { Event } from '../../records/transcript.js';
import type { CheckResult } from '../../records/trial.js';
import type { AppConfig } from '../../suite/schema/app.js';
import { isModuleCheck, isStateCheck } from '../../suite/schema/check.js';
import type { Case } from '../../suite/suite.js';

/** Who speaks in a dialog, live or recorded. Both are given the events as they grow. */
export type Players = (events: Event[]) => { model?: Model; simulate: Cast['simulate'] };

export interface Played {
  /** Not redacted yet. */
  events: Event[];
  checks: CheckResult[];
  /** What ended the dialog early without being the app's fault. */
  error?: unknown;
  lastTurn: number;
}

/** Plays one dialog on a fresh app and checks it. Never throws. */
export async function playAndCheck(
  item: Case,
  app: AppUnderTest,
  state: AppConfig['state'],
  players: Players,
): Promise<Played> {
  const events: Event[] = [];
  const course: Course = { turn: 0 };
  const { model, simulate } = players(events);
  const needsState = [...item.checks, ...item.rules].some((check) => isStateCheck(check) || isModuleCheck(check));
  let halt: { cause: unknown } | undefined;
  try {
    const stage = await app.enter(item.id, item.script, model);
    const screen: Cast['screen'] = (call, earlier) => screenCall(item, call, earlier);
    try {
      await playDialog(item.script, { stage, screen, simulate, probe: needsState ? state : undefined }, events, course);
    } finally {
      // Trouble in closing changes nothing about what the dialog showed.
      await stage.close().catch(() => {});
    }
  } catch (cause) {
    halt = { cause };
  }

  const callModule = (path: string, input: unknown) => app.modules.call(path, input);
  const checks = await runChecks(item, events, {
    brokeOff: Boolean(halt),
    whyCallsUnknown: course.whyCallsUnknown,
    callModule,
  });
  const played = { events, checks, lastTurn: course.turn };
  if (!(halt?.cause instanceof AppFailure)) return { ...played, error: halt?.cause };
  const { rule, message: reason } = halt.cause;
  if (!checks.some((check) => check.reason === reason))
    checks.unshift({ rule, status: 'failed', turn: course.turn, reason });
  return played;
}
