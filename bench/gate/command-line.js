// Plays one recorded row through the built command line, and gives the benchmark's gate the same trials.
// tsc --noCheck && node bench/gate/command-line.js FOLDER [teams]
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startModel } from '../../stand-ins/model/server.js';
import { printHead, printRow, scratch, target, timeCli } from '../measure.js';
import { randomSource } from '../simulated-suite.js';
import { goldenProject } from '../workload.js';
import { productGate } from './gates.js';
import { randomIndex, recordedWorlds, steadyCase, withBrokenCase } from './worlds.js';

const NIGHTS = 24;
const [folder, teams = 10] = process.argv.slice(2);
const random = randomSource(2027);
const makeWorld = recordedWorlds(folder).dotnet('one-commit');
const gate = productGate();

let nextScore;
const model = await startModel({
  record: false,
  app: () => 'Done.',
  judge: ({ transcript }) => ({ score: nextScore(transcript[0].text) }),
});

/** Gives a function that makes readers of one night's scores. Each reader gets the same ones, in the same order. */
function scoresOfNight({ draw }, night) {
  const drawn = {};
  return (taken = {}) =>
    (id) => {
      taken[id] = (taken[id] ?? 0) + 1;
      const key = `${id} ${taken[id]}`;
      drawn[key] ??= draw(id, night, taken[id] === 1);
      return drawn[key];
    };
}

async function playBoth(team, world, night, accept) {
  const reader = scoresOfNight(world, night);
  const expected = gate(team.state, { ids: world.ids, draw: reader() }, night, accept);
  if (!expected.red) team.state = expected.next();

  nextScore = reader();
  const out = join(team.project, 'out');
  const args = ['run', '--concurrency', '1', '--out-dir', out, ...(accept ? ['--accept-baseline'] : [])];
  const red = await timeCli(team.project, ...args).then(
    () => false,
    () => true,
  );
  const { cases } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
  rmSync(out, { recursive: true });
  const named = cases.filter(({ failure }) => failure).map(({ id }) => id);
  const trials = cases.reduce((sum, item) => sum + item.trials.length, 0) / cases.length;
  return {
    red,
    named,
    trials,
    agrees: `${[red, named, trials]}` === `${[expected.red, expected.named, expected.trials]}`,
  };
}

const [unchanged, caught, all] = [[], [], []];
for (let count = 0; count < Number(teams); count++) {
  const world = makeWorld(random);
  const cases = world.ids.map((id) => ({ id, input: { userMessage: id } }));
  const team = { project: scratch({ ...goldenProject(model.url), 'tests/golden/cases.jsonl': cases }) };
  const play = async (...args) => all[all.push(await playBoth(team, ...args)) - 1];
  const start = randomIndex(random, 100);
  if ((await play(world, start, false)).red) await play(world, start, true);
  for (let night = 1; night <= NIGHTS; night++) unchanged.push(await play(world, start + night, false));
  const broken = steadyCase(random, world);
  caught.push((await play(withBrokenCase(random, world, broken, 1), start, false)).named.includes(broken));
}
await model.close();

const share = (list) => `${list.filter(Boolean).length} of ${list.length}`;
printHead(
  'dotnet one-commit, through the command line',
  'unchanged nights red',
  'broken case named',
  'trials a case',
  "runs with the benchmark's verdict and trials",
);
printRow(
  share(unchanged.map(({ red }) => red)),
  share(caught),
  (unchanged.reduce((sum, { trials }) => sum + trials, 0) / unchanged.length).toFixed(2),
  target(
    share(all.map(({ agrees }) => agrees)),
    all.every(({ agrees }) => agrees),
  ),
);
