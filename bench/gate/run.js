// How often the gate is red, on recorded and simulated results. It fails if a target is missed.
// tsc --noCheck && node bench/gate/run.js [FOLDER] [teams] [--seed N] [--only REGEX] [--other-teams N]
import { parseArgs } from 'node:util';
import { randomSource } from '../simulated-suite.js';
import { firstReleaseGate } from './first-release.js';
import { passRateGate, productGate } from './gates.js';
import { atMost, recordedExperiments, SIMULATED_EXPERIMENTS } from './rows.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '2027' },
    only: { type: 'string', default: '' },
    'other-teams': { type: 'string' },
  },
});
const isCount = (text) => /^\d+$/.test(text);
const folder = positionals.find((text) => !isCount(text));
const teams = Number(positionals.find(isCount) ?? 200);
const otherTeams = Number(options['other-teams'] ?? teams);

const OTHER_GATES = {
  '1.0': firstReleaseGate(),
  '1.0, all failures tolerated': firstReleaseGate({ toleratedFailures: Number.POSITIVE_INFINITY }),
  'pass rate within 5 points': passRateGate,
};

function measure({ team }, gate, count) {
  const random = randomSource(Number(options.seed));
  const sums = {};
  for (let index = 0; index < count; index++)
    for (const [name, value] of Object.entries(team(gate, random))) sums[name] = (sums[name] ?? 0) + Number(value);
  return Object.fromEntries(Object.entries(sums).map(([name, sum]) => [name, sum / count]));
}

function print(label, figure, { least, most } = {}, [own, ...others]) {
  const format = (value) => (figure === 'trials' ? value.toFixed(2) : `${(100 * value).toFixed(1)}%`);
  const target = least ? `≥ ${format(least)}` : most ? `≤ ${format(most)}` : '';
  const missed = own < least || own > most;
  const cells = [own, ...others].map((value) => (value === undefined ? '' : format(value)));
  console.log(`| ${label} | ${target} | ${cells.join(' | ')} |${missed ? ' TARGET MISSED' : ''}`);
  if (missed) process.exitCode = 1;
}

const experiments = [...(folder ? recordedExperiments(folder) : []), ...SIMULATED_EXPERIMENTS];
const names = Object.keys(OTHER_GATES);
console.log(`${teams} teams a row (${otherTeams} for the other gates), seed ${options.seed}\n`);
console.log(`| | target | this gate | ${names.join(' | ')} |\n${'|---'.repeat(3 + names.length)}|`);

const recordedCosts = [];
for (const experiment of experiments.filter(({ name }) => new RegExp(options.only).test(name))) {
  const columns = [
    measure(experiment, experiment.only ?? productGate(), teams),
    ...Object.values(OTHER_GATES).map((gate) => (experiment.only ? {} : measure(experiment, gate, otherTeams))),
  ];
  const cellsOf = (figure) => columns.map((figures) => figures[figure]);
  for (const [label, figure, target] of experiment.rows)
    print(`${experiment.name}: ${label}`, figure, target, cellsOf(figure));
  if (experiment.countsForCost) recordedCosts.push(cellsOf('trials'));
}
if (recordedCosts.length > 0) {
  const means = recordedCosts[0].map(
    (own, column) => own && recordedCosts.reduce((sum, costs) => sum + costs[column], 0) / recordedCosts.length,
  );
  print('trials a case, mean over the recorded suites', 'trials', atMost(1.4), means);
}
