import { expect, test } from '@jest/globals';
import { apiError } from '../../stand-ins/model/server.js';
import { allOutput, checked, runOnce, scenario } from '../cli/scenario.js';

test('a value that only a later error names as a credential is hidden in the turns before it', async () => {
  const canary = 'c4n4ry7Qx91LmZ';
  const run = await runOnce({
    cases: [checked('two-turns', { input: { turns: [{ user: 'one' }, { user: 'two' }] } })],
    app: ({ user }) => (user === 'one' ? `You said ${canary}` : apiError(400, { message: `Bad token=${canary}` })),
  });
  expect(run.report.cases[0].trials[0].events[1].text).toBe('You said [redacted:1:credential]');
  expect(allOutput(run)).not.toContain(canary);
});

test("the baseline's transcript is masked by rules that were added after it was stored", async () => {
  let reply = 'You said pat@example.com, with token=c4n4ry7Qx91LmZ';
  const suite = await scenario({ cases: [checked('one')], app: () => reply });
  await suite.run();
  reply = 'No.';
  suite.configure({ redact: { patterns: ['\\w+@example\\.com'] } });
  const run = await suite.run();
  expect(run.report.cases[0].baseline.acceptedEvents[1].text).toBe(
    'You said [redacted:2:custom], with token=[redacted:1:credential]',
  );
  expect(allOutput(run)).not.toContain('pat@');
});
