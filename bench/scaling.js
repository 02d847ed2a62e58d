import { learningCoach } from '../scripts/demo/learning-coach.js';
import { commit } from '../stand-ins/github/runner.js';
import { startGitHub } from '../stand-ins/github/server.js';
import { startModel } from '../stand-ins/model/server.js';
import { coachProject } from './coach.js';
import { isAsked, printHead, printRow, scratch, show, target, timeAction, timeCli } from './measure.js';
import { benchModel, giftCases, goldenCase, goldenProject, ONE_TRIAL } from './workload.js';

/** At 20,000 cases. */
const MOST_MEGABYTES = 350;
const SHARDS = ['1/4', '2/4', '3/4', '4/4'];

const inLines = (url, count, more) =>
  scratch({ ...goldenProject(url, more), 'tests/golden/cases.jsonl': giftCases(count).map(goldenCase) });
const playedOnce = (url, count) => inLines(url, count, ONE_TRIAL);

/** Prose with a fresh credential every few lines, each of them repeated later. */
function longReply(kilobytes) {
  const line = (index) =>
    `Step ${index}: open the session with token=tk_${index}_a8Fq3 and compare it with tk_${index >> 1}_a8Fq3. Then go on reading, as the next part explains why.\n`;
  return `Here are ${Array.from({ length: kilobytes * 7 }, (_, index) => line(index)).join('')}`;
}

/**
 * `steps` are run in order, and the last is held to the targets. Each is the command line's arguments and the action's
 * inputs. One with `shownAs` gets a row too.
 */
const RUN = { args: ['run'] };
const FEATURES = [
  {
    name: '`check`, a file for each case',
    sizes: [200, 20_000],
    project: (url, count) =>
      scratch({
        ...goldenProject(url),
        ...Object.fromEntries(giftCases(count).map((item) => [`tests/golden/${item.id}.yaml`, goldenCase(item)])),
      }),
    steps: [{ args: ['check'], inputs: { mode: 'check' } }],
  },
  {
    name: '`run` against a baseline, all reports',
    sizes: [2000, 20_000],
    project: inLines,
    steps: [{ ...RUN, shownAs: 'the first run, with five trials a case' }, RUN],
  },
  {
    name: '`merge` of four shards',
    sizes: [2000, 20_000],
    project: playedOnce,
    steps: [
      ...SHARDS.map((shard) => ({
        args: ['run', '--shard', shard, '--out-dir', `.golden-eval/${shard[0]}`],
        inputs: { shard },
      })),
      {
        args: ['merge', ...SHARDS.map((shard) => `.golden-eval/${shard[0]}`)],
        inputs: { mode: 'merge' },
        sameRun: true,
      },
    ],
  },
  {
    name: 'kB in each of 20 replies, full of credentials',
    sizes: [100, 1000],
    model: (kilobytes) => {
      const text = longReply(kilobytes);
      return benchModel({ reply: () => ({ text, usage: { inputTokens: 200, outputTokens: 2000 } }) });
    },
    project: (url) => playedOnce(url, 20),
    steps: [RUN],
  },
  {
    name: 'MCP dialogs, a server for each',
    sizes: [14, 140],
    model: () => startModel({ ...learningCoach.handlers, record: false }),
    project: (url, trials) => coachProject(url, trials / 14),
    steps: [RUN],
  },
];

async function timeBothWays({ model: startOwn = () => benchModel(), project: create, steps }, size) {
  const [model, github] = await Promise.all([startOwn(size), startGitHub()]);
  const project = create(model.url, size);
  const sha = commit(project);
  const timed = { shown: [] };
  let run;
  for (const { args, inputs, sameRun, event, shownAs } of steps) {
    if (!run || !(sameRun || inputs?.shard)) run = github.addRun({ sha, ...event });
    timed.action = await timeAction({ github, project, run, inputs });
    timed.cli = await timeCli(project, ...args);
    if (shownAs) timed.shown.push([shownAs, size, show(timed.cli), show(timed.action), '']);
  }
  await Promise.all([model.close(), github.close()]);
  return timed;
}

printHead('Small and large', 'work', 'size', 'command line', 'action', 'time grows by');
for (const feature of FEATURES.filter(isAsked)) {
  const [small, large] = feature.sizes;
  const few = await timeBothWays(feature, small);
  printRow(feature.name, small, show(few.cli), show(few.action), '');
  const many = await timeBothWays(feature, large);
  const growth = Math.max(many.cli.seconds / few.cli.seconds, many.action.seconds / few.action.seconds);
  printRow(
    '',
    large,
    ...[many.cli, many.action].map((timing) =>
      target(show(timing), large !== 20_000 || timing.megabytes < MOST_MEGABYTES),
    ),
    target(`${growth.toFixed(1)}× for ${large / small}×`, growth <= (1.1 * large) / small),
  );
  for (const row of many.shown) printRow(...row);
}
