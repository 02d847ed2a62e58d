import { expect, test } from '@jest/globals';
import { checked } from '../cli/scenario.js';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';
import { outcomes } from '../tools/servers.js';
import { deploy, JSON_TYPE } from './deployed.js';
import { ENTRIES } from './own-app.js';

const NO_REFUND = { type: 'not-tool-used', name: 'refund' };

test('a module must list its calls in every turn, and may say which came together', async () => {
  const dialog = (id, check = NO_REFUND) => ({
    id,
    input: { turns: id.split(' ').map((user) => ({ user })) },
    assert: [check],
  });
  const { report } = await ENTRIES['command line']({
    config: { app: { module: 'app.mjs' } },
    cases: [
      ...['list bare', 'bare list', 'list list'].map((id) => dialog(id)),
      dialog('list', { type: 'tool-sequence', value: ['search', 'search'] }),
    ],
    files: {
      'app.mjs': `export const tools = ['search', 'refund'];
        const toolCalls = [{ name: 'search' }, { name: 'search', parallel: true }];
        export default ({ message }) => (message === 'bare' ? 'Done.' : { reply: 'Done.', toolCalls });`,
    },
  });
  expect(outcomes(report)).toEqual({
    'list bare': expect.stringMatching(/^error: .*which tools it called in turn 2/),
    'bare list': expect.stringMatching(/^error: .*which tools it called in turn 1/),
    'list list': 'passed',
    list: expect.stringMatching(/^failed: .*search together with search/),
  });
});

test('under `omittedIfNone`, a run without any call is an error if a case always had one, until that is accepted', async () => {
  let isReporting = true;
  const app = await deploy(({ messages }, response) => {
    const calls = isReporting && messages[0].content === 'looks' ? [{ name: 'search' }] : undefined;
    response.writeHead(200, JSON_TYPE).end(JSON.stringify({ reply: 'Done', calls }));
  });
  const project = createProject({
    'golden-eval.yaml': {
      app: { http: { url: app.url, tools: ['search', 'refund'], toolCalls: { path: '$.calls', omittedIfNone: true } } },
    },
    'tests/golden/cases.yaml': ['looks', 'chats'].map((id) => checked(id, { assert: [NO_REFUND] })),
  });
  const cli = (...args) => runCli(project, args);
  const stopped = {
    code: 3,
    output: expect.stringMatching(/reported no tool call in this run.*always had one: looks/s),
  };
  expect((await cli('run')).code).toBe(0);
  expect((await cli('run', '--case', 'chats')).code).toBe(0);

  isReporting = false;
  expect(await cli('run')).toMatchObject(stopped);
  for (const index of [1, 2])
    expect((await cli('run', '--shard', `${index}/2`, '--out-dir', `shard-${index}`)).code).toBe(0);
  expect(await cli('merge', 'shard-1', 'shard-2')).toMatchObject(stopped);

  expect((await cli('run', '--accept-baseline', 'looks')).code).toBe(0);
  expect((await cli('run')).code).toBe(0);
});
