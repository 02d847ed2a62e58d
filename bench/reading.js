// How long the free ways to read a run take: opening its HTML report, and replaying it.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startChromium } from '../__tests__/outside/chromium.js';
import { learningCoach } from '../scripts/demo/learning-coach.js';
import { startModel } from '../stand-ins/model/server.js';
import { coachProject } from './coach.js';
import { median, printHead, printRow, scratch, target, timeCli } from './measure.js';
import { benchModel, giftCases, goldenCase, goldenProject, ONE_TRIAL } from './workload.js';

const REPLAYS = 20;

async function timeOpening(count) {
  const [model, browser] = await Promise.all([benchModel(), startChromium()]);
  const project = scratch({
    ...goldenProject(model.url, ONE_TRIAL),
    'tests/golden/cases.jsonl': giftCases(count).map(goldenCase),
  });
  for (const folder of ['first', 'second']) await timeCli(project, 'run', '--out-dir', folder);
  const timings = [];
  for (let round = 0; round < 3; round++) {
    const page = await browser.newPage();
    const started = performance.now();
    await page.goto(`${pathToFileURL(join(project, 'second/report.html'))}#cases`);
    await page.waitForSelector('.message');
    timings.push({ seconds: (performance.now() - started) / 1000 });
    await page.close();
  }
  await Promise.all([model.close(), browser.close()]);
  return median(timings).seconds;
}

async function timeReplays() {
  const model = await startModel({ ...learningCoach.handlers, record: false });
  const project = coachProject(model.url, 1);
  await timeCli(project, 'run');
  await model.close();
  const timings = [];
  let unchanged = 0;
  for (let round = 0; round < REPLAYS; round++) {
    timings.push(await timeCli(project, 'replay', '--out-dir', `replay-${round}`));
    const { default: report } = await import(pathToFileURL(join(project, `replay-${round}/report.json`)), {
      with: { type: 'json' },
    });
    if (report.cases.every(({ replay }) => replay === 'unchanged')) unchanged++;
  }
  return { seconds: median(timings).seconds, unchanged };
}

printHead('Reading a run', 'work', 'result');
const opening = await timeOpening(5000);
printRow('report.html of 5,000 cases opens in Chromium', target(`${opening.toFixed(2)} s (target 2 s)`, opening < 2));
const { seconds, unchanged } = await timeReplays();
printRow("the learning coach's 14 cases are replayed", target(`${seconds.toFixed(2)} s (target 5 s)`, seconds < 5));
printRow(
  'replays with no change that are all `unchanged`',
  target(`${unchanged} of ${REPLAYS}`, unchanged === REPLAYS),
);
