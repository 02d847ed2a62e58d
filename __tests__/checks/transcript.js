import { expect } from '@jest/globals';
import { checksOf } from '../../src/checks/run-checks.js';
import { checkSchema } from '../../src/suite/schema/check.js';

export const user = (turn, text) => ({ type: 'user', turn, text });
export const said = (turn, text) => ({ type: 'assistant', turn, text });
export const state = (turn, after, value) => ({ type: 'state', turn, after, value });
export const from = ($from, path) => ({ $from, path });

export function tool(turn, name, args, value, { actor = 'model', ...result } = {}) {
  return { type: 'tool', turn, actor, name, args, result: { value, ...result } };
}

/** The results of a case's checks, or with `asRule` of suite rules, as written in a file. */
export async function resultsOf(written, events, { asRule = false, endedEarly = false } = {}) {
  const parsed = [written].flat().map((check) => checkSchema.parse(check));
  const checks = checksOf({ id: 'case', checks: asRule ? [] : parsed, rules: asRule ? parsed : [] });
  return (await Promise.all(checks.map((check) => check.run(events, { endedEarly })))).filter(Boolean);
}

/** A row is a check alone if it passes, or with the turn and a part of the reason if it fails. */
export function rows(list) {
  return list.map(([check, turn, reason]) => ({
    title: `${JSON.stringify(check)} ${reason ? 'fails' : 'passes'}`,
    async verify(events) {
      const [result] = await resultsOf(check, events);
      if (!reason) return expect(result).toEqual({ rule: check.type, status: 'passed' });
      expect(result).toEqual({ rule: check.type, status: 'failed', turn, reason: expect.stringContaining(reason) });
      expect(result.reason).toMatch(/^Expected /);
    },
  }));
}
