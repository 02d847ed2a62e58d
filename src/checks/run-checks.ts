import { messageOf } from '../errors.js';
import type { Event } from '../records/transcript.js';
import type { CheckResult } from '../records/trial.js';
import type { Check } from '../suite/schema/check.js';
import { checkText } from './text-checks.js';

/** A check that throws is an `error`, negated or not. */
export function runChecks(checks: Check[], events: readonly Event[]): CheckResult[] {
  return checks.map((check) => {
    const rule = check.id ?? check.type;
    try {
      const finding = checkText(check, events);
      return finding ? { rule, status: 'failed', ...finding } : { rule, status: 'passed' };
    } catch (error) {
      return { rule, status: 'error', reason: messageOf(error) };
    }
  });
}
