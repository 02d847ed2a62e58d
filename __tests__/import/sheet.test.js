import { expect, test } from '@jest/globals';
import { scenario } from '../cli/scenario.js';

test("a spreadsheet's expectations go to the judge and never to the app, and its ids are kept", async () => {
  const files = { 'sheet.csv': 'ID;Question;Expected\nrunner;A gift for a runner?;Five sporty ideas.\n' };
  const suite = await scenario({ cases: [], files });
  expect((await suite.cli(['import', 'sheet.csv'])).code).toBe(0);
  const { report, appRequests } = await suite.run();
  expect(report.cases).toMatchObject([{ id: 'runner', criteria: { expectedBehavior: 'Five sporty ideas.' } }]);
  expect(appRequests[0].raw).not.toContain('sporty');
});

test('a case file may keep columns of its own under x-', async () => {
  const files = { 'tests/golden/cases.csv': 'id,userMessage,expectedBehavior,x-owner\none,Hello,Greets.,support\n' };
  expect((await (await scenario({ cases: [], files })).run()).report.status).toBe('passed');
});
