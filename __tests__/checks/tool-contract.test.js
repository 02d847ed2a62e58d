import { expect, test } from '@jest/globals';
import { checked, scenario } from '../cli/scenario.js';
import { stdio } from '../tools/servers.js';

const HIDDEN = { ui: { visibility: ['app'] } };
const serverWith = (_meta) => ({ 'server.json': { tools: [{ name: 'find' }, { name: 'rate_card', _meta }] } });
const guarding = (widgetOnly) => ({ app: { mcp: stdio({ widgetOnly }, 'server.json') } });

test('a widget-only tool that the server comes to offer the model blocks every command, for free', async () => {
  const { cli, run, write } = await scenario({ config: guarding('rate_*'), files: serverWith(HIDDEN) });
  expect((await run()).code).toBe(0);
  write(serverWith(undefined));
  for (const command of ['check', 'lock', 'replay', 'run']) {
    expect(await cli([command])).toMatchObject({
      code: 2,
      sent: 0,
      output: expect.stringMatching(/golden-eval\.yaml:\d+: the server offers rate_card to the model/),
    });
  }
});

test('a misspelt widget-only tool is refused', async () => {
  const { cli } = await scenario({ config: guarding(['rate_crad']), files: serverWith(undefined) });
  expect(await cli(['check'])).toMatchObject({ code: 2, output: expect.stringContaining('Did you mean "rate_card"?') });
});

test('an argument that a tool lacks is refused, unless its schema takes more than it lists', async () => {
  const properties = { topic: { type: 'string' } };
  const tools = [
    { name: 'closed', inputSchema: { type: 'object', properties }, result: {} },
    { name: 'open', inputSchema: { type: 'object', properties, additionalProperties: { type: 'string' } }, result: {} },
  ];
  const cases = tools.map(({ name }) => checked(name, { assert: [{ type: 'tool-used', name, args: { topci: 'x' } }] }));
  const { code, output } = await (await scenario({ config: { app: { tools } }, cases })).cli(['check']);
  expect(code).toBe(2);
  expect(output).toContain('closed takes no argument "topci". Did you mean "topic"?');
  expect(output).not.toContain('open takes');
});
