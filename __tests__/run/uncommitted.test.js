import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { BASELINE, checked, judged, RUBRIC, scenario } from '../cli/scenario.js';
import { CASES_FILE, nights } from '../verdict/nights.js';

function commitAll({ project }) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: project,
      env: { PATH: process.env.PATH },
    });
  git('init', '--quiet');
  git('add', '--all');
  git('add', '--force', BASELINE);
  git('commit', '--quiet', '--message', 'Change');
}

test('an uncommitted prompt is compared, pays no first trials, and moves the baseline only if accepted', async () => {
  const suite = await nights({ cases: [judged('a')] });
  await suite.night();
  commitAll(suite);
  const baseline = suite.read(BASELINE);
  suite.write({ 'prompt.md': 'An experiment.', [CASES_FILE]: [judged('a'), judged('b')] });
  const { code, sent, report, summary } = await suite.night({ a: 10 });
  expect([code, sent, report.totals.compared, suite.read(BASELINE)]).toEqual([0, 4, 1, baseline]);
  expect(summary).toContain('The app has uncommitted changes (prompt.md)');
  expect((await suite.night({ a: 10 }, ['--accept-baseline'])).report.comparison.updated).toBe(true);
});

test("for an app with code any tracked file counts, but not the suite's, the lock or the baseline", async () => {
  const suite = await scenario({
    cases: [checked('a', { fixture: 'fixture.json' }), checked('b')],
    files: {
      'golden-eval.yaml': { app: { module: 'app.mjs' } },
      'app.mjs': "export default () => 'You said so.';",
      'library.txt': 'One',
      'fixture.json': {},
    },
  });
  await suite.cli(['lock']);
  await suite.run();
  commitAll(suite);
  suite.write({
    'fixture.json': { more: 1 },
    'tests/rubrics/basic-v1.md': `${RUBRIC}Be kind.\n`,
    [CASES_FILE]: [checked('a', { fixture: 'fixture.json' }), checked('b'), checked('c')],
  });
  const lock = suite.read('golden-eval.lock.json');
  await suite.cli(['lock']);
  expect(suite.read('golden-eval.lock.json')).not.toBe(lock);
  const updates = async () => (await suite.run()).report.comparison.updated;
  expect([await updates(), await updates()]).toEqual([true, true]);
  suite.write({ 'library.txt': 'Two' });
  expect(await updates()).toBe(false);
});
