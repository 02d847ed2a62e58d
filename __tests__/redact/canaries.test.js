import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { JOURNAL_FILE } from '../../src/records/journal.js';
import { apiError } from '../../stand-ins/model/server.js';
import { allOutput, BASELINE, byId, checked, judged, runOnce, scenario } from '../cli/scenario.js';
import { createScene, filesOf } from '../github/scene.js';
import { API_KEY } from '../support/cli.js';
import { calling, httpServer, obedient, stdio } from '../tools/servers.js';

const STAGING = 'canary/staging+5f2a=';
const SESSION = 'canary-session-81c4';
const CAPABILITY = 'canary-capability-3d9e';
const META = 'canary-meta-77b0';

const formsOf = (secret) => [secret, encodeURIComponent(secret), btoa(secret)];
const planted = (...secrets) =>
  `${secrets.flatMap(formsOf).join(' ')} ${JSON.stringify({ body: JSON.stringify({ secrets }) })}`;

/** The surroundings of each leak, so that a failure shows where it is. */
const leaksIn = (text, ...secrets) =>
  ['canary', ...secrets.flatMap(formsOf)]
    .map((form) => text.indexOf(form))
    .filter((at) => at >= 0)
    .map((at) => text.slice(Math.max(0, at - 80), at + 80));

describe('a dialog with a tool server, a widget, a simulated user and a judge', () => {
  const known = planted(API_KEY, STAGING);
  const all = `${known} ${planted(SESSION, CAPABILITY)}`;
  const result = {
    content: [{ type: 'text', text: `Open https://app.example/?capability=${CAPABILITY} with ${known}` }],
    structuredContent: { nested: JSON.stringify({ sessionId: SESSION }), inputTokens: 123456 },
    _meta: { proof: META, answer: 'Lisbon' },
  };
  const turns = [
    { user: 'Start my session.' },
    { component: { tool: 'count', args: { proof: { $from: 'answer', meta: '$.proof' } } } },
    { user: 'Is it Lisbon?' },
    { simulate: { persona: 'A pupil', goal: 'Go on', maxTurns: 1 } },
  ];
  const wrongProof = { type: 'tool-args', name: 'count', actor: 'component', args: { proof: 'other' } };
  let suite;
  let run;
  let written;
  beforeAll(async () => {
    const server = await httpServer({ token: STAGING, instructions: `Use ${known}` });
    suite = await scenario({
      cases: [
        judged('judged', { input: { turns } }),
        judged('widget', { input: { turns }, assert: [wrongProof] }),
        judged('long', { input: { turns }, assert: [{ type: 'equals', value: 'Short' }] }),
      ],
      config: {
        app: { mcp: { url: server.url, headers: { Authorization: 'Bearer ${STAGING}' } } },
        policy: { toleratedFailures: 2 },
      },
      app: ({ toolResults }) =>
        toolResults.length ? `Each token counts. ${all.repeat(8)}` : { toolCalls: [{ name: 'answer', args: result }] },
      simulator: () => ({ message: `Thanks for ${known}`, done: false }),
      judge: () => ({ scores: { safety: { score: 8, reason: `It says ${all}` } } }),
    });
    const lock = await suite.cli(['lock'], { env: { STAGING } });
    run = await suite.run([], { env: { STAGING } });
    written = {
      run: allOutput(run),
      lock: lock.output + suite.read('golden-eval.lock.json'),
      baseline: suite.read(BASELINE),
    };
  });

  test.each(['run', 'lock', 'baseline'])('leaves no secret in the log and files of the %s', (name) => {
    expect(run.report.totals).toMatchObject({ passed: 1, failed: 2 });
    expect(written[name]).toContain('formatVersion');
    expect(leaksIn(written[name], API_KEY, STAGING, SESSION, CAPABILITY, META)).toEqual([]);
  });

  test('has the dialog in the journal and the review sheet that were searched', () => {
    for (const name of [JOURNAL_FILE, 'review.csv'])
      expect(readFileSync(join(run.dir, name), 'utf8')).toContain('Each token counts. [redacted:');
  });

  test.each(['judge', 'simulator'])('sends no secret to the %s', (role) => {
    const sent = suite.model.requests.filter((request) => request.role === role).map(({ raw }) => raw);
    expect(sent.join()).toContain('Each token counts.');
    expect(leaksIn(sent.join(), API_KEY, STAGING, SESSION, CAPABILITY, META)).toEqual([]);
  });

  test('keeps ordinary content', () => {
    const events = JSON.stringify(byId(run.report).judged.trials[0].events);
    for (const text of ['Start my session.', 'Is it Lisbon?', '"inputTokens":123456']) expect(events).toContain(text);
  });
});

test("a crashed server's stderr shows no secret, whether it is known or learnt in the dialog", async () => {
  const run = await runOnce({
    cases: [calling('crash', ['count', { sessionId: SESSION }], ['crash', { message: `Lost ${SESSION} at` }])],
    config: { app: { mcp: stdio({ env: { DATABASE: '${STAGING}' } }) } },
    env: { STAGING },
    app: obedient,
  });
  expect(run.output + run.report.cases[0].trials[0].reasons).toMatch(
    /Lost \[redacted:\d:[a-z]+\] at \[redacted:\d:[a-z]+\]/,
  );
  expect(leaksIn(allOutput(run), STAGING, SESSION)).toEqual([]);
});

test.each([400, 500])("a provider's HTTP %d that quotes the request shows no secret in any trial", async (status) => {
  const run = await runOnce({
    cases: [checked('first', { input: { userMessage: 'Hi', context: { sessionId: SESSION } } }), checked('second')],
    config: { concurrency: 2 },
    app: async ({ user }) => {
      if (user === 'Hi') return apiError(status, { message: `Cannot read ${planted(API_KEY, SESSION)}` });
      await new Promise((resolve) => setTimeout(resolve, 200));
      return 'You said it';
    },
  });
  expect(run.output).toContain('Cannot read [redacted:');
  expect(leaksIn(allOutput(run), API_KEY, SESSION)).toEqual([]);
});

test("a deployed app's error page shows no secret", async () => {
  const body = `<p>${planted(STAGING)}</p> ${JSON.stringify({ _meta: { a: META }, session: { id: SESSION } })}`;
  const server = await httpServer({ intercept: (_, response) => response.writeHead(502).end(body) });
  const { write, run } = await scenario({ cases: [checked('only')] });
  write({
    'golden-eval.yaml': { app: { http: { url: `${server.url}?k=\${STAGING}`, headers: { 'x-a': '${STAGING}' } } } },
  });
  const result = await run([], { env: { STAGING } });
  expect(result.output).toContain('HTTP 502');
  expect(leaksIn(allOutput(result), STAGING, SESSION, META)).toEqual([]);
});

test('a broad pattern leaves ids, hashes and dates alone, so the next run still compares', async () => {
  const { run } = await scenario({ cases: [judged('case-2031')], config: { redact: { patterns: ['[\\w-]{4,}'] } } });
  await run();
  const { report } = await run();
  expect(report).toMatchObject({
    status: 'passed',
    totals: { compared: 1 },
    comparison: { rule: 'fixed', changed: [] },
  });
  expect(report.cases[0]).toMatchObject({ id: 'case-2031', file: 'tests/golden/cases.yaml', scores: { safety: 9 } });
  expect(report.bindings.cases).toMatch(/^[\da-f]{64}$/);
  expect(report.startedAt).toBe(new Date(report.startedAt).toISOString());
  expect(report.cases[0].trials[0].events[0].text).toBe('[redacted:1:custom]');
});

test('the action leaves no secret in its log, summary, outputs, artifacts, cache or judge requests', async () => {
  const { github, play } = await createScene();
  const run = github.addRun({});
  const secrets = [API_KEY, github.token, github.runtimeToken(run), STAGING];
  const reply = `${planted(...secrets)} ?session=${SESSION}`;
  const job = await play({
    run,
    inputs: { 'api-key': API_KEY },
    env: { STAGING_TOKEN: STAGING, ACTIONS_RUNTIME_TOKEN: secrets[2] },
    app: () => reply,
  });
  expect(job.outputs.status).toBe('passed');

  const unpack = (input) => execFileSync(input[0] === 0x1f ? 'gzip' : 'zstd', ['-dc'], { input });
  const cached = github.cacheEntries.map(({ blob }) => unpack(blob.bytes)).join();
  const uploaded = github.artifacts.flatMap((artifact) => Object.values(filesOf(artifact))).join();
  expect(cached).toContain('?session=[redacted:');
  expect(uploaded).toContain('?session=[redacted:');
  // The runner takes this line as an order to mask, and does not show it.
  const log = job.log.replace(`::add-mask::${API_KEY}`, '');
  const judged = job.model.requests.filter(({ role }) => role === 'judge').map(({ raw }) => raw);
  const left = [log, job.summary, JSON.stringify(job.outputs), cached, uploaded, ...judged].join();
  expect(leaksIn(left, ...secrets, SESSION)).toEqual([]);
});
