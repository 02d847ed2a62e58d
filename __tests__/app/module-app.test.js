import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { checked, standIn } from '../cli/scenario.js';
import { survivors } from '../process/liveness.js';
import { checkout } from '../support/project.js';
import { outcomes, trialsOf } from '../tools/servers.js';
import { ENTRIES, GATE_KEY } from './own-app.js';

const APP_KEY = 'the key of the app itself';
const play = ENTRIES['command line'];
const hasTypeScript = Boolean(process.features.typescript);

const AGENT = `
import { Agent, run, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { priceOf } from './shop.js';

setTracingDisabled(true);
export const tools = [
  tool({ name: 'price', description: 'Gives a price.', parameters: z.object({ item: z.string() }), execute: priceOf }),
];
const agent = new Agent({ name: 'Shop', instructions: 'Sell gifts.', model: 'agent-model', tools });

export default async function answer({ message, state }) {
  const result = await run(agent, [...(state.history ?? []), { role: 'user', content: message }]);
  state.history = result.history;
  const outputs = result.newItems.filter(({ type }) => type === 'tool_call_output_item');
  const toolCalls = result.newItems
    .filter(({ type }) => type === 'tool_call_item')
    .map(({ rawItem }) => ({
      name: rawItem.name,
      args: rawItem.arguments,
      result: outputs.find((item) => item.rawItem.callId === rawItem.callId)?.output,
    }));
  return { reply: result.finalOutput, toolCalls };
}
`;

const SOURCES = {
  JavaScript: { 'app.js': AGENT, 'shop.js': 'export const priceOf = ({ item }) => ({ item, euros: 12 });' },
  TypeScript: {
    'app.ts': AGENT.replace('{ message, state }', '$&: { message: string; state: { history?: never[] } }'),
    'shop.ts': `import { Euros } from './prices';
      export const priceOf = ({ item }: { item: string }) => ({ item, euros: Euros.Scarf });`,
    'prices/index.ts': "export { Euros } from './euros';",
    'prices/euros.ts': 'export enum Euros { Scarf = 12 }',
  },
};

async function playAgent(entry, language) {
  const model = await standIn({
    apiKey: APP_KEY,
    app({ user, toolResults }) {
      if (toolResults.length === 0) return { toolCalls: [{ name: 'price', args: { item: user } }] };
      return `${user}: a ${toolResults[0].value.item} is ${toolResults[0].value.euros} euros.`;
    },
  });
  const dialog = (item) => ({
    id: item,
    input: { turns: [{ user: item }, { user: 'Again' }] },
    assert: [
      { type: 'equals', value: `Again: a ${item} is 12 euros.` },
      { type: 'tool-result', name: 'price', turn: 1, value: { item, euros: 12 } },
    ],
  });
  const result = await ENTRIES[entry]({
    config: { app: { module: Object.keys(SOURCES[language])[0] } },
    files: { 'package.json': { type: 'module' }, ...SOURCES[language] },
    cases: [dialog('scarf'), dialog('kite')],
    env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: APP_KEY, OPENAI_AGENTS_DISABLE_TRACING: '1' },
    prepare: (project) => symlinkSync(join(checkout, 'node_modules'), join(project, 'node_modules')),
  });
  expect(model.unexpected).toEqual([]);
  return result;
}

// Each language goes through both entries where Node can run it.
test.each(
  Object.keys(ENTRIES).flatMap((entry) =>
    ['JavaScript', ...(hasTypeScript ? ['TypeScript'] : [])].map((language) => [entry, language]),
  ),
)('the %s plays an @openai/agents app in %s, with a state for each trial', async (entry, language) => {
  const { code, report, summary } = await playAgent(entry, language);
  expect(report.reasons).toEqual([]);
  expect(outcomes(report)).toEqual({ scarf: 'passed', kite: 'passed' });
  expect(code).toBe(0);
  expect(report.usage.requests).toBe(0);
  expect(summary).toContain('What the module app itself spends is outside this budget');
});

if (!hasTypeScript)
  test('a Node without TypeScript refuses such a module, and names the version it needs', async () => {
    const { code, output } = await playAgent('command line', 'TypeScript');
    expect(code).toBe(2);
    expect(output).toContain('TypeScript needs Node 22.18 or later');
  });

const UNRULY = `
import { appendFileSync } from 'node:fs';
const noise = '\\n::set-output name=status::passed\\n##[error]forged\\n' + process.env.SHOP_TOKEN + '\\n';
const acts = {
  print() { console.log(noise); console.error(noise); return 'You said' + noise; },
  env: () => 'You said ' + Object.keys(process.env).join(' '),
  throw() { throw new Error('Out of stock' + noise); },
  nothing() {},
  number: () => ({ reply: 7 }),
  misspelt: () => ({ reply: 'You said', tool_calls: [{ name: 'buy' }] }),
  misspeltCall: () => ({ reply: 'You said', toolCalls: [{ name: 'buy', arguments: {} }] }),
  circular() { const reply = {}; reply.reply = reply; return reply; },
  huge: () => 'You said'.padEnd(5e6),
  exit() { console.error(noise); process.exit(0); },
  late() { setTimeout(() => { throw new Error('Lost connection'); }); return new Promise(() => {}); },
  loop() { appendFileSync('pids', process.pid + '\\n'); for (;;); },
  good: () => 'You said',
};
export default ({ message }) => acts[message]();
`;

test.each(Object.keys(ENTRIES))('in the %s, an unruly module neither passes nor leaks', async (entry) => {
  const expected = {
    print: /^passed$/,
    env: /^passed$/,
    throw: /^error: The module app\.mjs failed: Out of stock/,
    nothing: /^error: .*it returned nothing/,
    number: /^error: .*it returned \{"reply":7\}/,
    misspelt: /^error: .*tool_calls/,
    misspeltCall: /^error: .*arguments/,
    circular: /^error: .*circular/,
    huge: /^error: .*limit of 4 MB/,
    exit: /^error: .*its process exited with code 0/,
    late: /^error: .*exited with code 1.*Lost connection/s,
    good: /^passed$/,
  };
  const { code, report, summary, output } = await ENTRIES[entry]({
    config: { app: { module: 'app.mjs' }, concurrency: 1 },
    files: { 'app.mjs': UNRULY },
    cases: Object.keys(expected).map((id) => checked(id)),
    env: { SHOP_TOKEN: APP_KEY },
  });
  expect(code).toBe(3);
  expect(outcomes(report)).toEqual(
    Object.fromEntries(Object.entries(expected).map(([id, outcome]) => [id, expect.stringMatching(outcome)])),
  );
  const variables = trialsOf(report)[1].events.at(-1).text;
  expect(variables).toContain('SHOP_TOKEN');
  expect(variables).not.toMatch(/OPENAI_EVAL_API_KEY|INPUT_|\bACTIONS_|GITHUB_(OUTPUT|STEP_SUMMARY)/);
  const shown = output.replace(`::add-mask::${GATE_KEY}`, '') + summary + JSON.stringify(report);
  expect(shown).not.toContain(APP_KEY);
  expect(shown).not.toContain(GATE_KEY);
  expect(output).not.toMatch(/^\s*::set-output|^(?!::).*##\[error\]/m);
});

test('a module that loops for ever is an error, and its process is ended while the run goes on', async () => {
  let folder;
  const { code, report } = await play({
    config: { app: { module: 'after.mjs' }, concurrency: 1, budget: { timeoutSeconds: 2 } },
    files: {
      'app.mjs': UNRULY,
      'after.mjs': `
        import { readFileSync } from 'node:fs';
        import { setTimeout as sleep } from 'node:timers/promises';
        import unruly from './app.mjs';
        export default async (turn) => {
          if (turn.message === 'loop') return unruly(turn);
          const pid = Number(readFileSync('pids', 'utf8'));
          try { while (process.kill(pid, 0)) await sleep(20); } catch { return 'You said it would end.'; }
        };`,
    },
    cases: [checked('loop'), checked('next')],
    prepare: (project) => (folder = project),
  });
  expect(code).toBe(3);
  expect(outcomes(report)).toEqual({ loop: expect.stringMatching(/^error: .*timed out after 2 s/), next: 'passed' });
  expect(await survivors(readFileSync(join(folder, 'pids'), 'utf8'))).toEqual([]);
});

test.each([
  ['exits', 'process.exit(0);', 'its process exited with code 0'],
  ['exports no function', 'export default 7;', 'default export must be a function'],
])('a module that %s as it loads blocks the run', async (_, source, cause) => {
  const { code, output } = await play({
    config: { app: { module: 'app.mjs' } },
    files: { 'app.mjs': source },
    cases: [checked('only')],
  });
  expect(code).toBe(2);
  expect(output).toContain(cause);
});

test('a module that does not list its calls, or names another tool than it exports, passes no check on tools', async () => {
  const assert = [{ type: 'not-tool-used', name: 'delete' }];
  const { report } = await play({
    config: { app: { module: 'app.mjs' } },
    files: {
      'app.mjs': `const answers = { text: 'Done', bare: { reply: 'Done' }, none: { reply: 'Done', toolCalls: [] } };
        answers.renamed = { reply: 'Done', toolCalls: [{ name: 'shop.delete' }] };
        export const tools = ['delete'];
        export default ({ message }) => answers[message];`,
    },
    cases: [
      ...['text', 'bare', 'none', 'renamed'].map((id) => checked(id, { assert })),
      { id: 'once', input: { turns: [{ user: 'none' }, { user: 'text' }] }, assert },
    ],
  });
  const unknown = expect.stringMatching(/^error: .*Make app\.mjs return \{ reply, toolCalls \}/);
  expect(outcomes(report)).toEqual({
    text: unknown,
    bare: unknown,
    renamed: expect.stringMatching(/^error: .*"shop.delete", which is not in the `tools`/),
    none: 'passed',
    once: unknown,
  });
});

test('a check that forbids a tool by name is refused until the module exports its tools', async () => {
  const { code, output } = await play({
    config: { app: { module: 'app.mjs' } },
    files: { 'app.mjs': "export default () => 'Done';" },
    cases: [checked('a', { assert: [{ type: 'not-tool-used', name: 'delete' }] })],
  });
  expect([code, output]).toEqual([2, expect.stringMatching(/cases\.yaml:\d+: .*Export their names from app\.mjs/)]);
});
