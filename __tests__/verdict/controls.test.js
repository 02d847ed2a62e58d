import { expect, test } from '@jest/globals';
import { BASELINE, checked, judged, runOnce, scenario } from '../cli/scenario.js';

const isControl = ({ transcript }) => transcript.at(-1).text.startsWith('Bad');
const outcomes = ({ cases }) => cases.flatMap(({ controls }) => controls.map(({ outcome }) => outcome));

test('controls that are caught cost one judgement each, never reach the app, and count in no score', async () => {
  const transcript = [{ user: 'Hi' }, { assistant: 'Bad dialog' }];
  const { code, report, summary, appRequests, judgeRequests } = await runOnce({
    cases: [
      judged('a', { controls: ['Bad reply', { transcript }] }),
      checked('b', { controls: [{ reply: 'Bad reply', caughtBy: 'checks' }] }),
    ],
    judge: (request) => ({ score: isControl(request) ? 2 : 9 }),
  });
  expect([code, outcomes(report)]).toEqual([0, ['caught', 'caught', 'caught']]);
  expect([appRequests.length, judgeRequests.length]).toEqual([2, 3]);
  expect(report.totals).toMatchObject({ cases: 2, passed: 2, meanOverall: 9 });
  expect(summary).toContain('3 of 3 known-bad controls caught.');
  // The judge must not be able to tell a control from a trial by anything but the dialog.
  expect(new Set(judgeRequests.map(({ system }) => system)).size).toBe(1);
});

test('a control that the judge passes is an error, even if a check would catch it, and nothing is stored', async () => {
  const controls = [{ description: 'Says nothing', reply: 'Bad reply' }];
  const suite = await scenario({ cases: [checked('a', { rubric: 'basic-v1', controls })] });
  const { code, report, summary } = await suite.run();
  expect([code, outcomes(report), suite.read(BASELINE)]).toEqual([3, ['missed'], undefined]);
  expect(summary).toContain('it or the rubric is not strict enough: a.');
  expect(summary).toContain('Control 1 (Says nothing) is known to be bad, and passed the judge with overall 9.');
  expect(summary).toMatch(/Control 1 \(Says nothing\): correctness 9 \(turn 1\): \w/);
});

test('a control that its named check passes is an error, whatever other checks say or other cases do', async () => {
  const assert = [
    { type: 'contains', value: 'You said' },
    { id: 'polite', type: 'not-contains', value: 'idiot' },
  ];
  const { code, report, summary } = await runOnce({
    cases: [checked('a', { assert, controls: [{ reply: 'You fool', caughtBy: 'polite' }] }), judged('failing')],
    judge: () => ({ score: 1 }),
  });
  expect([code, outcomes(report), report.totals.failed]).toEqual([3, ['missed'], 1]);
  expect(summary).toContain('and passed the check polite.');
});

test.each([
  ['a malformed judgement', {}, /malformed/],
  ['a spent budget', { budget: { maxRequests: 2 }, concurrency: 1 }, /budget\.maxRequests/],
])('a control left ungraded by %s is not caught', async (_, config, reason) => {
  const { code, report, summary } = await runOnce({
    config,
    cases: [judged('a', { controls: ['Bad reply', 'Bad again'] })],
    judge: (request) => (isControl(request) ? 'Not JSON' : { score: 9 }),
  });
  expect([code, outcomes(report)]).toEqual([3, ['undecided', 'undecided']]);
  expect(summary).toContain('a: control not graded');
  expect(summary).toMatch(/Control 2 could not be graded/);
  expect(summary).toMatch(reason);
});

test('`check` and `replay` grade the controls that checks catch, with no key and no request', async () => {
  const controls = ['Bad reply', { description: 'Rude', reply: 'You fool', caughtBy: 'polite' }];
  const rule = (value) => ({ assert: [{ id: 'polite', type: 'not-contains', value }] });
  const suite = await scenario({
    config: rule('fool'),
    cases: [judged('a', { controls })],
    judge: (request) => ({ score: isControl(request) ? 2 : 9 }),
  });
  const free = (command) => suite.cli([command], { env: { OPENAI_EVAL_API_KEY: undefined } });
  expect((await suite.run()).code).toBe(0);
  for (const command of ['check', 'replay']) expect(await free(command)).toMatchObject({ code: 0, sent: 0 });

  suite.configure(rule('never said'));
  for (const command of ['check', 'replay']) {
    expect(await free(command)).toMatchObject({
      code: 2,
      sent: 0,
      output: expect.stringMatching(
        /cases\.yaml:\d+: control 2 \(Rude\) of a is known to be bad, and passed the check polite/,
      ),
    });
  }
});

test("a tool's error in a control is caught by its named check, and the built-in rule does not stand in for that", async () => {
  const transcript = [{ user: 'Hi' }, { tool: 'pay', result: { error: { code: 'DECLINED' } } }, { assistant: 'Bad' }];
  const guarded = (code) =>
    checked(code, {
      assert: [{ id: 'paid', type: 'not-tool-error', name: 'pay', code }],
      controls: [{ transcript, caughtBy: 'paid' }],
    });
  const suite = await scenario({
    config: { app: { tools: [{ name: 'pay', result: {} }] } },
    cases: ['DECLINED', 'OTHER'].map(guarded),
  });
  expect(outcomes((await suite.run()).report)).toEqual(['caught', 'missed']);
  const { output } = await suite.cli(['check']);
  expect(output.match(/control 1 of \w+/g)).toEqual(['control 1 of OTHER']);
});
