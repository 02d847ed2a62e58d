import { render } from 'preact';
import type { ReportedCase } from '../../../records/report.js';
import type { Head } from '../embedding.js';
import { App } from './app.js';

const elements = [...document.querySelectorAll('script[type="application/json"]')];
const [{ run, summary }, ...batches] = elements.map(({ textContent }) => JSON.parse(textContent)) as [
  Head,
  ...ReportedCase[][],
];
for (const element of elements) element.remove();

document.body.replaceChildren();
render(<App report={{ ...run, cases: batches.flat() }} summary={summary} />, document.body);
