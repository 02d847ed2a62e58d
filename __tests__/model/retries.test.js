import { describe, expect, test } from '@jest/globals';
import { deploy } from '../app/deployed.js';
import { caseIdOf, checked, judged, many, runOnce, scenario, serverFault } from '../cli/scenario.js';
import { calling, httpServer, obedient, resultsOf } from '../tools/servers.js';

const statuses = ({ report }) => report.cases.map(({ status }) => status);
const SOUND = { app: 'You said it', simulator: { message: 'Hi', done: false }, judge: { score: 9 } };
const simulated = (id) =>
  judged(id, { input: { turns: [{ simulate: { persona: 'A runner', goal: 'A gift', maxTurns: 1 } }] } });

/** A case in which every model has a part. `role` gives these answers first, and sound ones after. */
async function meeting(role, answers, config) {
  const pending = [...answers];
  const answer = (request) => (request.role === role && pending.shift()) || SOUND[request.role];
  const run = await runOnce({ cases: [simulated('a')], config, app: answer, simulator: answer, judge: answer });
  return { ...run, roles: run.report.cases[0].trials[0].requests.map((request) => request.role) };
}

describe('a temporary fault', () => {
  test.each([
    ['a 500', serverFault(500)],
    ['a 529', serverFault(529)],
    ['a reset', { http: (response) => response.destroy() }],
    ['a timeout', { http: () => {} }, { budget: { timeoutSeconds: 1 } }],
    ['an error in a 200', { http: { body: { error: { message: 'Overloaded' } } } }],
  ])('such as %s is survived by the next send', async (_, fault, config = {}) => {
    const { code, roles } = await meeting('app', [fault], config);
    expect([code, roles]).toEqual([0, ['simulator', 'app', 'app', 'judge']]);
  });

  test.each(Object.keys(SOUND))('at the %s gets a third send, and no fourth', async (role) => {
    const twice = await meeting(role, Array(2).fill(serverFault()));
    const thrice = await meeting(role, Array(3).fill(serverFault()));
    const sends = ({ roles }) => roles.filter((one) => one === role).length;
    expect([twice.code, twice.sent, sends(twice)]).toEqual([0, 5, 3]);
    expect([thrice.code, statuses(thrice), sends(thrice)]).toEqual([3, ['error'], 3]);
  });

  test('in one request does not use up maxRetries', async () => {
    const run = await runOnce({
      cases: many(2, checked),
      config: { concurrency: 1, budget: { maxRetries: 3 } },
      app: ({ number }) => (number <= 4 ? serverFault() : 'You said it'),
    });
    expect([statuses(run), run.sent]).toEqual([['error', 'passed'], 5]);
  });
});

describe('a malformed reply', () => {
  test('of the judge is asked for again, for the same dialog', async () => {
    const { code, roles, judgeRequests } = await meeting('judge', ['Fine.', '{}']);
    expect([code, roles]).toEqual([0, ['simulator', 'app', 'judge', 'judge', 'judge']]);
    expect(new Set(judgeRequests.map(({ raw }) => raw)).size).toBe(1);
  });

  test('of the simulator is asked for again', async () => {
    const { code, roles } = await meeting('simulator', ['Hello.', '{}']);
    expect([code, roles]).toEqual([0, ['simulator', 'simulator', 'simulator', 'app', 'judge']]);
  });

  test.each(['judge', 'simulator'])('of the %s is an error the third time', async (role) => {
    const { code, roles, output } = await meeting(role, Array(3).fill('Fine.'));
    expect([code, roles.filter((one) => one === role).length]).toEqual([3, 3]);
    expect(output).toContain('malformed');
  });

  test('is no longer asked for again after ten in a row, until a sound one has come', async () => {
    const { judgeRequests } = await runOnce({
      cases: many(7, judged),
      config: { concurrency: 1 },
      judge: (request) => (caseIdOf(request) === 'case-6' ? { score: 9 } : 'Fine.'),
    });
    const asks = many(7, (id) => judgeRequests.filter((request) => caseIdOf(request) === id).length);
    expect(asks).toEqual([3, 3, 3, 1, 1, 1, 3]);
  });

  test.each([
    [0, 1],
    [1, 2],
    [2, 3],
  ])('and a fault share maxRetries: %d', async (maxRetries, sends) => {
    const run = await meeting('judge', [serverFault(), 'Fine.'], { budget: { maxRetries } });
    expect([run.judgeRequests.length, run.code]).toEqual([sends, sends === 3 ? 0 : 3]);
  });
});

describe('never repeated', () => {
  test.each([
    ['a judgement that fails its case', { score: 2 }, 1],
    ['a refusal to judge', { refusal: 'No.' }, 3],
    ['a filtered judgement', { filtered: true }, 3],
  ])('is %s', async (_, answer, code) => {
    expect(await meeting('judge', [answer])).toMatchObject({ code, sent: 3 });
  });

  test('is a tool call, when the request after it is sent again', async () => {
    const server = await httpServer();
    const { code, sent, report } = await runOnce({
      cases: [calling('a', 'count', 'count')],
      config: { app: { mcp: { url: server.url } } },
      app: (request) => (request.number === 2 ? serverFault() : obedient(request)),
    });
    expect([code, sent, resultsOf(report.cases[0].trials[0])]).toEqual([0, 4, [{ count: 1 }, { count: 2 }]]);
  });

  test('is a tool call that gets a 503', async () => {
    let calls = 0;
    const server = await httpServer({
      intercept: (message, response) => message?.method === 'tools/call' && ++calls && response.writeHead(503).end(),
    });
    const run = await runOnce({
      cases: [calling('a', 'count')],
      config: { app: { mcp: { url: server.url } } },
      app: obedient,
    });
    expect([statuses(run), run.sent, calls]).toEqual([['error'], 1, 1]);
  });

  test("is a deployed app's turn", async () => {
    const app = await deploy((_, response) => response.writeHead(503, { 'retry-after-ms': '1' }).end());
    const { write, run } = await scenario({ cases: [checked('a')] });
    write({ 'golden-eval.yaml': { app: { http: { url: app.url } } } });
    expect([statuses(await run()), app.requests.length]).toEqual([['error'], 1]);
  });
});
