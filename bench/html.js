// How long report.html takes to open and to write: npm run bundle && node bench/html.js. Needs Linux and Chromium.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasOnlyLoopback, startChromium } from '../__tests__/outside/chromium.js';
import { bundle, checkout, median, printHead, printRow, scratch, target, timeCli } from './measure.js';
import { benchModel, giftCases, goldenCase, goldenProject } from './workload.js';

const CASES = 5000;
const MOST_SECONDS = 2;

if (!hasOnlyLoopback()) {
  const isolate = [
    '--net',
    '--map-root-user',
    'sh',
    '-c',
    'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
    'sh',
  ];
  process.exit(spawnSync('unshare', [...isolate, ...process.argv], { stdio: 'inherit' }).status ?? 1);
}

async function medianOfFive(measure) {
  const timings = [];
  while (timings.length < 5) timings.push({ seconds: (await measure()) / 1000 });
  return median(timings).seconds;
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const model = await benchModel();
const cases = giftCases(CASES).map((item) => JSON.stringify(goldenCase(item)));
const project = scratch({ ...goldenProject(model.url), 'tests/golden/cases.jsonl': cases.join('\n') });
// The second run has a baseline, and so every chart.
for (const folder of ['first', 'second']) await timeCli(project, 'run', '--out-dir', folder);
await model.close();
const file = join(project, 'second/report.html');

const browser = await startChromium();
const painted = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
async function inNewPage(hash, measure) {
  const page = await browser.newPage();
  const open = async () => {
    await page.goto(pathToFileURL(file) + hash);
    await page.waitForFunction(() => document.querySelector('main h1'));
    await painted(page);
  };
  return measure(page, open).finally(() => page.close());
}

printHead(`${CASES} cases, ${(statSync(file).size / 1e6).toFixed(1)} MB, median of 5`, 'Step', 'Time');
for (const [step, hash] of Object.entries({ 'Open the summary': '', 'Open the last case': `#case=gift-${CASES}` })) {
  const seconds = await medianOfFive(() => inNewPage(hash, (_, open) => timed(open)));
  printRow(step, target(`${seconds.toFixed(2)} s`, seconds < MOST_SECONDS));
}
const search = async (page, open) => {
  await open();
  return timed(() => page.fill('[type=search]', 'cello').then(() => painted(page)));
};
printRow('First search', `${(await medianOfFive(() => inNewPage('#cases', search))).toFixed(2)} s`);
await browser.close();

// What bundling leaves in lib/ is the same code as separate modules.
const compiled = (path) => import(pathToFileURL(join(checkout, 'lib', basename(bundle), path)));
const [{ build }, { renderHtml }] = await Promise.all(['build.js', 'report/html/render.js'].map(compiled));
build.url = pathToFileURL(join(bundle, 'cli.js')).href;
const report = JSON.parse(readFileSync(join(project, 'second/report.json'), 'utf8'));
for (const length of [1, 20_000]) {
  const sized = { ...report, cases: Array.from({ length }, (_, index) => report.cases[index % CASES]) };
  const write = () => {
    const output = openSync(join(project, 'sized.html'), 'w');
    for (const piece of renderHtml(sized)) writeFileSync(output, piece);
    closeSync(output);
  };
  printRow(`Write it for ${length}`, `${((await medianOfFive(() => timed(write))) * 1000).toFixed(1)} ms`);
}
