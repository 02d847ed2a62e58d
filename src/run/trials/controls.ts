import type { CheckResult } from '../../records/dialog.js';
import type { ControlResult, Trial } from '../../records/trial.js';
import type { AppConfig } from '../../suite/schema/app.js';
import { type Check, isStateCheck } from '../../suite/schema/check.js';
import type { Control } from '../../suite/schema/control.js';
import type { Case } from '../../suite/suite.js';
import { controlDialog } from './play.js';
import type { TrialPlan } from './trial-plan.js';

/** A control meets only what is meant to catch it, so that a check cannot hide a lax judge. */
export function catchersOf(item: Case, { caughtBy }: Control): Pick<Case, 'checks' | 'rules' | 'question'> {
  if (caughtBy === 'judge') return { checks: [], rules: [], question: item.question };
  // A control has no state, so a check on it would "catch" every one.
  const applies = (check: Check) => (caughtBy === 'checks' ? !isStateCheck(check) : check.id === caughtBy);
  return { checks: item.checks.filter(applies), rules: item.rules.filter(applies), question: undefined };
}

export function controlPlans(item: Case, app: AppConfig): TrialPlan[] {
  return item.controls.map((control, index) => ({
    item: { ...item, ...catchersOf(item, control) },
    purpose: 'control',
    number: index + 1,
    given: { written: controlDialog(control, item, app) },
  }));
}

/** The results that count for a control. The built-in rule must not stand in for a check that is named. */
export function catchingResults({ caughtBy }: Control, results: CheckResult[]): CheckResult[] {
  return caughtBy === 'checks' ? results : results.filter(({ rule }) => rule === caughtBy);
}

function outcomeOf(control: Control, trial: Trial): ControlResult['outcome'] {
  const graded = control.caughtBy === 'judge' ? [] : catchingResults(control, trial.checks);
  const statuses = (graded.length > 0 ? graded : [trial]).map(({ status }) => status);
  if (statuses.includes('failed')) return 'caught';
  return statuses.every((status) => status === 'passed') ? 'missed' : 'undecided';
}

export function controlResult(control: Control, trial: Trial): ControlResult {
  return { description: control.description, caughtBy: control.caughtBy, outcome: outcomeOf(control, trial), trial };
}
