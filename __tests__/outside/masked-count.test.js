import { expect, test } from '@jest/globals';
import { checked, runOnce } from '../cli/scenario.js';
import { openReport } from './report-page.js';

test('the page says how many values of a trial were masked', async () => {
  const run = await runOnce({ cases: [checked('one')], app: () => 'You said sessionId: 4711, password=hunter22' });
  const { page, texts } = await openReport(run, '#case=one');
  await page.locator('.trial').waitFor();
  expect(await texts('.trial > header .quiet')).toEqual(['2 values masked']);
});
