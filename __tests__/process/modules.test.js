import { expect, test } from '@jest/globals';
import { checked } from '../cli/scenario.js';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';

test("the names of a module's tools are read although the tools refer to themselves", async () => {
  const project = createProject({
    'golden-eval.yaml': { app: { module: 'app.mjs' } },
    'app.mjs': `export const tools = [{ name: 'search' }];
      tools[0].agent = { tools };
      export default () => 'Hello';`,
    'tests/golden/cases.yaml': [checked('typo', { assert: [{ type: 'not-tool-used', name: 'serch' }] })],
  });
  expect(await runCli(project, ['check'])).toMatchObject({ code: 2, output: expect.stringMatching(/serch.*search/) });
});
