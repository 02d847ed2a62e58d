import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { startChromium } from './chromium.js';

let browser;
const opened = [];

beforeAll(async () => {
  browser = await startChromium();
});
afterAll(() => browser?.close());

afterEach(async () => {
  const pages = opened.splice(0);
  await Promise.all(pages.map(({ page }) => page.close()));
  expect(pages.flatMap(({ incidents }) => incidents)).toEqual([]);
});

/** Opens a run's report.html. A request, dialog, error or policy violation that stays in `incidents` fails the test. */
export async function openReport({ dir }, hash = '', options = {}) {
  const url = pathToFileURL(join(dir, 'report.html')).href;
  const page = await browser.newPage(options);
  const incidents = [];
  opened.push({ page, incidents });
  page.setDefaultTimeout(15_000);
  page.on('request', (request) => request.url().startsWith(url) || incidents.push(request.url()));
  page.on('console', (message) => incidents.push(message.text()));
  page.on('pageerror', (error) => incidents.push(error.message));
  page.on('dialog', (dialog) => {
    incidents.push(dialog.message());
    return dialog.dismiss();
  });
  await page.goto(url + hash);
  await page.getByRole('main', { includeHidden: true }).waitFor({ state: 'attached' });
  const texts = (selector) => page.locator(selector).allTextContents();
  const button = (name) => page.getByRole('button', { name });
  const heading = (name) => page.getByRole('heading', { name, exact: true }).waitFor();
  return { page, incidents, texts, button, heading };
}
