import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { BASELINE, byId, caseIdOf, checked, judged, many, serverFault } from '../cli/scenario.js';
import { survivors } from '../process/liveness.js';
import { runCli } from '../support/cli.js';
import { calling, httpServer, obedient, stdio } from '../tools/servers.js';
import { asked, JOURNAL, outageAt, resumable, signalAt, statuses } from './resumable.js';

describe('a run that is ended', () => {
  test('by kill -9 has its finished trials on disk, and a torn last line does no harm', async () => {
    const { start, resume, read, write } = await resumable();
    expect(await start({ app: signalAt('case-2', 'SIGKILL') })).toMatchObject({ code: null, report: undefined });
    write({ [JOURNAL]: `${read(JOURNAL)}{"case":"case-2","tri` });
    const second = await resume({ app: signalAt('case-3', 'SIGKILL') });
    const third = await resume();
    expect([asked(second), asked(third)]).toEqual([['case-2', 'case-3'], ['case-3']]);
    expect([third.code, third.report.usage.requests, third.report.comparison.updated]).toEqual([0, 5, true]);
  });

  test('by SIGTERM in a tool call that hangs writes every report, ends its server and can be resumed', async () => {
    const { start, resume, read } = await resumable({
      config: { app: { mcp: stdio({}, 'server.json') } },
      files: { 'server.json': { pidFile: 'pids', stubborn: true } },
      cases: [calling('done', 'count'), calling('hung', 'hang'), calling('waiting', 'count')],
    });
    const app = (request, child) => {
      if (request.user.includes('hang')) setTimeout(() => child.kill('SIGTERM'), 100);
      return obedient(request);
    };
    const first = await start({ app });
    expect([first.code, statuses(first)]).toEqual([3, ['passed', 'error', 'not_run']]);
    expect([first.summary, first.output]).toEqual([
      expect.stringContaining('interrupted'),
      expect.stringContaining('--resume out'),
    ]);
    expect(read('out/junit.xml').match(/<testcase /g).length).toBeGreaterThanOrEqual(3);
    expect(await survivors(read('pids'))).toEqual([]);

    const second = await resume({ app: () => 'Done.' });
    expect([second.code, second.sent]).toEqual([0, 2]);
    expect(second.report.cases[0].trials[0].events).toEqual(first.report.cases[0].trials[0].events);
  });
});

describe('after an outage', () => {
  test('a failure stands, what is missing is paid for, and the earlier error stays in sight', async () => {
    const { start, resume } = await resumable({ cases: many(4, judged) });
    const judge = (request) => ({ 'case-2': { score: 2 }, 'case-3': serverFault() })[caseIdOf(request)];
    const first = await start({ judge, app: outageAt('case-4') });
    expect(statuses(first)).toEqual(['passed', 'failed', 'error', 'error']);

    const second = await resume();
    expect([second.code, asked(second), second.judgeRequests.map(caseIdOf)]).toEqual([
      1,
      ['case-4'],
      ['case-3', 'case-4'],
    ]);
    expect(statuses(second)).toEqual(['passed', 'failed', 'passed', 'passed']);
    expect(second.report.cases[1].trials).toEqual(first.report.cases[1].trials);
    expect(byId(second.report)['case-3'].earlierErrors).toMatchObject([{ reasons: [expect.stringContaining('503')] }]);
    expect(second.summary).toMatch(/resumed.*had an error before: case-3.*case-4/);
    expect(await resume()).toMatchObject({ code: 1, sent: 0 });
  });

  test('the filters and repetitions of the first attempt hold, and others are refused', async () => {
    const { start, resume } = await resumable();
    const app = ({ number }) => (number >= 2 ? serverFault() : undefined);
    await start({ app }, ['--case', 'case-2', '--repetitions', '3']);
    const other = await resume({}, ['--case', 'case-1', '--repetitions', '1']);
    expect([other.code, other.sent, other.output]).toEqual([2, 0, expect.stringContaining('case and repetitions')]);
    const same = await resume();
    expect([same.code, asked(same), same.report.cases[0].trials.length]).toEqual([0, ['case-2', 'case-2'], 3]);
  });

  test('a regression cannot be hidden by resuming without its --baseline', async () => {
    const { attempt, start, resume } = await resumable({ cases: many(2, judged) });
    const own = ['--baseline', 'own.json'];
    await attempt(own);
    await start({ judge: () => ({ score: 8 }), app: outageAt('case-2') }, own);
    const without = await resume();
    expect([without.code, without.sent, without.output]).toEqual([2, 0, expect.stringContaining(own.join(' '))]);
    expect(await resume({}, own)).toMatchObject({ code: 1, sent: 2, report: { totals: { regressions: 1 } } });
  });

  test('further trials go on where they stopped, and still confirm a drop', async () => {
    const { attempt, start, resume } = await resumable({
      cases: [judged('a')],
      config: { baseline: { rule: 'confirmed' } },
    });
    await attempt([]);
    const scores = [8, 8, 8];
    const first = await start({ judge: () => (scores.pop() ? { score: 8 } : serverFault()) });
    expect(first.code).not.toBe(0);
    const second = await resume({ judge: () => ({ score: 8 }) });
    expect([second.code, first.appRequests.length + asked(second).length, second.judgeRequests.length]).toEqual([
      1, 10, 7,
    ]);
    expect(second.report.totals.regressions).toBe(1);
    expect(second.report.cases[0].trials.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test('a missed control stays missed, and one that was not graded is graded', async () => {
    const { start, resume } = await resumable({ cases: [judged('a', { controls: ['Bad one', 'Bad two'] })] });
    await start({ judge: ({ raw }) => (raw.includes('Bad two') ? serverFault() : undefined) });
    const { code, sent, report } = await resume({ judge: () => ({ score: 1 }) });
    expect([code, sent, report.cases[0].controls.map(({ outcome }) => outcome)]).toEqual([3, 1, ['missed', 'caught']]);
  });
});

test.each([
  ['maxUsd', { maxUsd: 2.7 }],
  ['maxRequests', { maxRequests: 3 }],
])('earlier spending and an open reservation count against %s', async (cap, budget) => {
  // Each request reserves 1 USD, and costs half of that.
  const prices = { 'app-model': { input: 0, output: 10_000, validThrough: '2999-12-31' } };
  const { start, resume } = await resumable({ config: { prices, budget: { maxOutputTokens: 100, ...budget } } });
  const half = { text: 'You said it', usage: { outputTokens: 50 } };
  await start({ app: (request, child) => signalAt('case-2', 'SIGKILL')(request, child) ?? half });
  const run = await resume({ app: () => half });
  expect([run.code, statuses(run)]).toEqual([3, ['passed', 'passed', 'not_run']]);
  expect([run.report.usage, run.output]).toMatchObject([{ requests: 3, usd: 2 }, expect.stringContaining(cap)]);
});

test('resuming a run that passed costs nothing and does not enter the history again', async () => {
  const cases = [judged('a'), judged('s', { kind: 'safety' })];
  const { attempt, start, resume, read } = await resumable({ cases, config: { baseline: { rule: 'confirmed' } } });
  await start();
  await attempt(['--kind', 'safety']);
  const before = read(BASELINE);
  expect(await resume()).toMatchObject({ code: 0, sent: 0 });
  expect(read(BASELINE)).toBe(before);
});

test('a run that is still going is not resumed, and goes on unharmed', async () => {
  const { start, project } = await resumable();
  let second;
  const first = await start({
    async app() {
      second ??= await runCli(project, ['run', '--resume', 'out']);
      return 'You said it';
    },
  });
  expect([second.code, second.output]).toEqual([2, expect.stringMatching(/running\.pid: this run is still going/)]);
  expect([first.code, first.sent]).toEqual([0, 3]);
  expect(readdirSync(join(project, 'out'))).not.toContain('running.pid');
});

test('where two processes left two verdicts on a trial, the failure counts', async () => {
  const { start, resume, read, write } = await resumable({ cases: [checked('a')] });
  await start();
  const line = read(JOURNAL).match(/^\{"case".*\n/m)[0];
  write({ [JOURNAL]: read(JOURNAL) + line.replaceAll('"passed"', '"failed"') });
  expect(await resume()).toMatchObject({ code: 1, sent: 0 });
});

describe('a run is not resumed, and its folder is left as it is', () => {
  const files = { 'server/code.js': 'one', 'start.json': {} };
  const tools = [{ name: 'look', description: 'Looks', inputSchema: { type: 'object' } }];
  let suite;
  beforeAll(async () => {
    const server = await httpServer({ tools });
    const config = {
      bind: 'server/**',
      app: { mcp: { url: server.url, headers: { 'x-fixture': '${FIXTURE}' } } },
      defaults: { fixture: 'start.json' },
    };
    suite = await resumable({ config, files, cases: many(2, judged) });
    expect((await suite.start({ app: outageAt('case-2') })).output).toContain('HTTP 503');
  });

  async function expectRefusal(message) {
    const folder = () => [JOURNAL, 'out/report.json'].map(suite.read);
    const before = folder();
    const { code, sent, output } = await suite.resume();
    expect([code, sent, output]).toEqual([2, 0, expect.stringMatching(message)]);
    expect(folder()).toEqual(before);
  }

  const lines = (edit) => (text) => edit(text.split('\n')).join('\n');
  test.each([
    [
      "a case's input",
      'tests/golden/cases.yaml',
      (text) => text.replace('Message: case-1', 'Message: Hi'),
      /Changed: .*inputs/,
    ],
    ['the prompt', 'prompt.md', () => 'Be brief.', /Changed: .*instructions/],
    ['a fixture', 'start.json', () => '[]', /Changed: .*fixture/],
    ['a bound file', 'server/code.js', () => 'two', /Changed: .*bound/],
    ["the app's model", 'golden-eval.yaml', (text) => text.replace('model: app-', 'model: judge-'), /Changed: .*app's/],
    ['the repetitions', 'golden-eval.yaml', (text) => `${text}repetitions: 2\n`, /Changed: .*inputs/],
    ['what is masked', 'golden-eval.yaml', (text) => `${text}redact: { keys: [pin] }\n`, /Changed: .*redact/],
    ['the runner', JOURNAL, (text) => text.replace(/"runner":"\w/, '"runner":"x'), /Changed: .*(runner|golden-eval)/],
    ['a line of the journal', JOURNAL, lines((all) => all.with(2, '{"usa')), /journal\.jsonl:3: .*damaged/],
    ["the journal's head", JOURNAL, lines((all) => all.slice(1)), /journal\.jsonl: .*damaged.*Start a new run/],
    ["the journal's format", JOURNAL, (text) => text.replace('Version":2', 'Version":99'), /journal\.jsonl: .*Upgrade/],
    ["1.0's format", JOURNAL, (text) => text.replace('Version":2', 'Version":1'), /earlier golden-eval.*new run/],
  ])('after a change to %s', async (_, file, edit, message) => {
    const original = suite.read(file);
    suite.write({ [file]: edit(original) });
    await expectRefusal(message).finally(() => suite.write({ [file]: original }));
  });

  test('after a change to a tool', async () => {
    tools[0].description = 'Looks twice';
    await expectRefusal(/Changed: .*tool/).finally(() => (tools[0].description = 'Looks'));
  });

  test('until all is as it was', async () => {
    expect(await suite.resume({}, ['--concurrency', '4'])).toMatchObject({ code: 0, sent: 2 });
  });
});
