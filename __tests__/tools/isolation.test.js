import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runOnce, scenario } from '../cli/scenario.js';
import { checkout } from '../support/project.js';
import { calling, obedient, resultsOf, stdio, trialsOf } from './servers.js';

test('state does not pass between concurrent trials of @modelcontextprotocol/server-memory', async () => {
  const names = ['ada', 'ben', 'cy'];
  const entity = (name) => ({ name, entityType: 'person', observations: [] });
  const waiting = [];
  const { code, report } = await runOnce({
    config: {
      app: {
        mcp: {
          command: process.execPath,
          args: [join(checkout, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js')],
          env: { MEMORY_FILE_PATH: '${TRIAL_DIR}/memory.jsonl' },
        },
      },
    },
    cases: names.map((name) => calling(name, ['create_entities', { entities: [entity(name)] }], 'read_graph')),
    async app(request) {
      // No trial reads before all have written.
      if (request.toolResults.length === 1)
        await new Promise((resolve) => {
          if (waiting.push(resolve) === names.length) for (const release of waiting) release();
        });
      return obedient(request);
    },
  });
  expect(code).toBe(0);
  expect(trialsOf(report).map((trial) => resultsOf(trial)[1].entities)).toEqual(names.map((name) => [entity(name)]));
});

test('a trial has an empty folder, a copy of its fixture, and only the variables it was given', async () => {
  const { run, read } = await scenario({
    config: { app: { mcp: stdio({ env: { DIR: '${TRIAL_DIR}', FIXTURE: '${FIXTURE}' } }) }, concurrency: 1 },
    cases: [{ ...calling('twice', 'look'), fixture: 'seed.txt', repetitions: 2 }],
    files: { 'seed.txt': 'seed' },
    app: obedient,
  });
  const { report } = await run([], { env: { OPENAI_API_KEY: 'production', UNRELATED: 'value' } });
  const [first, second] = trialsOf(report).flatMap(resultsOf);
  for (const found of [first, second]) {
    expect(found).toMatchObject({ files: [], fixture: 'seed' });
    // macOS adds one of its own to every process.
    expect(found.variables.filter((name) => !name.startsWith('__CF'))).toEqual(['DIR', 'FIXTURE', 'PATH']);
    expect(existsSync(found.dir)).toBe(false);
  }
  expect(first.pid).not.toBe(second.pid);
  expect(read('seed.txt')).toBe('seed');
});

test('with `reuse`, one process serves the whole run', async () => {
  const { run, read } = await scenario({
    config: { app: { mcp: stdio({ reuse: true }, 'server.json') } },
    cases: [{ ...calling('thrice', 'count'), repetitions: 3 }],
    files: { 'server.json': { pidFile: 'pids' } },
    app: obedient,
  });
  const { report } = await run();
  expect(
    trialsOf(report)
      .map((trial) => resultsOf(trial)[0].count)
      .sort(),
  ).toEqual([1, 2, 3]);
  expect(read('pids')).toMatch(/^\d+\n$/);
});

test("a server cannot be given the gate's key, and a shared one no trial's folder", async () => {
  const env = { KEY: '${OPENAI_EVAL_API_KEY}', DIR: '${TRIAL_DIR}' };
  const { code, output } = await runOnce({ config: { app: { mcp: stdio({ env, reuse: true }) } } });
  expect(code).toBe(2);
  expect(output).toContain("is the gate's own key");
  expect(output).toContain('a server that trials share cannot use ${TRIAL_DIR}');
});
