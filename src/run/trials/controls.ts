import type { ControlResult, Trial } from '../../records/trial.js';
import { type Check, isStateCheck } from '../../suite/schema/check.js';
import type { Control } from '../../suite/schema/control.js';
import type { Case } from '../../suite/suite.js';
import { controlDialog } from './play.js';
import type { TrialPlan } from './trial-plan.js';

/** A control meets only what is meant to catch it, so that a check cannot hide a lax judge. */
function catchersOf(item: Case, { caughtBy }: Control): Pick<Case, 'checks' | 'rules' | 'question'> {
  if (caughtBy === 'judge') return { checks: [], rules: [], question: item.question };
  // A control has no state, so a check on it would "catch" every one.
  const applies = (check: Check) => (caughtBy === 'checks' ? !isStateCheck(check) : check.id === caughtBy);
  return { checks: item.checks.filter(applies), rules: item.rules.filter(applies), question: undefined };
}

export function controlPlans(item: Case): TrialPlan[] {
  return item.controls.map((control, index) => ({
    item: { ...item, ...catchersOf(item, control) },
    purpose: 'control',
    number: index + 1,
    given: { written: controlDialog(control, item) },
  }));
}

export function controlResult({ description, caughtBy }: Control, trial: Trial): ControlResult {
  const outcome = trial.status === 'failed' ? 'caught' : trial.status === 'passed' ? 'missed' : 'undecided';
  return { description, caughtBy, outcome, trial };
}
