import type { ReportedCase } from '../../../records/report.js';
import type { TrialStatus } from '../../../records/status.js';
import type { ReportedControl } from '../../../records/trial.js';
import type { Tone } from '../../blocks.js';
import { severity } from '../../failures.js';
import type { TrialTab } from './trial-tabs.js';

export const TONES: Record<TrialStatus, Tone> = { passed: 'good', failed: 'bad', error: 'warn', not_run: 'warn' };
const CONTROL_TONES: Record<ReportedControl['outcome'], Tone> = { caught: 'good', missed: 'bad', undecided: 'warn' };
/** From this severity up, a case has failed or regressed. */
const RED_SEVERITY = 3;

export const inWords = (name: string) => name.replaceAll('_', ' ');

export function toneOf(item: ReportedCase): Tone {
  const level = severity(item);
  if (level > 0) return level >= RED_SEVERITY ? 'bad' : 'warn';
  return item.replay === 'unchanged' ? 'good' : TONES[item.status];
}

/** How a play ended. A replay judges nothing, so its trials are `not_run` although they have a dialog. */
export function outcomeOf({ replay }: ReportedCase, { trial, control }: TrialTab): { tone: Tone; label: string } {
  if (control) return { tone: CONTROL_TONES[control.outcome], label: control.outcome };
  if (replay && trial.status === 'not_run' && trial.events.length > 0) {
    return { tone: replay === 'unchanged' ? 'good' : 'warn', label: 'replayed' };
  }
  return { tone: TONES[trial.status], label: inWords(trial.status) };
}
