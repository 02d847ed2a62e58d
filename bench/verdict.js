// How often each baseline rule turns a simulated run red: npm run bench:verdict [runs]
// It drives the product's own verdict code, and fails if a target is missed.

import { FURTHER_TRIALS } from '../lib/verdict/confirmed/further-trials.js';
import { advance, NO_HISTORY } from '../lib/verdict/confirmed/history.js';
import { assess } from '../lib/verdict/confirmed/rule.js';
import { pairedTest } from '../lib/verdict/confirmed/student.js';
import { decide } from '../lib/verdict/decide.js';
import { compareFixed } from '../lib/verdict/fixed-rule.js';
import { randomSource, simulatedSuite } from './simulated-suite.js';

const RUNS = Number(process.argv[2] ?? 2000);
const SEED = Number(process.argv[3] ?? 2027);
const LIMITS = { maxDrop: 0.5, maxMeanDrop: 0.15 };
const COLUMNS = [
  { sigma: 0.4, history: 10 },
  { sigma: 0.2, history: 1 },
];

const unchanged = () => 0;

function accept(state, scores, noisy = state.noisy, changes = []) {
  const histories = advance(
    scores.map((score, index) => ({
      history: state.histories[index] ?? NO_HISTORY,
      scores: [score],
      isInconclusive: changes[index]?.verdict === 'inconclusive',
    })),
  );
  return { histories, last: scores, noisy };
}

function confirmed(state, suite, scores, shift) {
  const samples = scores.map((score, index) => ({ history: state.histories[index], scores: [score] }));
  const first = assess(samples, LIMITS, { wasNoisy: state.noisy, screening: true });
  const suspects = first.changes.flatMap(({ retry }, index) => (retry ? index : []));
  if (first.mean?.regressed || suspects.length === 0)
    return { red: Boolean(first.mean?.regressed), further: 0, noisy: first.noisy };
  for (const index of suspects)
    samples[index].further = Array.from({ length: FURTHER_TRIALS }, () => suite.trial(index, shift));
  const { changes, mean, noisy } = assess(samples, LIMITS, { wasNoisy: state.noisy, screening: false });
  const red = Boolean(mean?.regressed) || changes.some(({ verdict }) => verdict === 'regressed');
  return { red, further: (suspects.length * FURTHER_TRIALS) / scores.length, noisy, changes };
}

function otherRules({ last }, scores) {
  const standing = (overall) => ({ state: 'comparable', accepted: { scores: { overall } } });
  const results = scores.map((score, index) => {
    const status = score >= 7 ? 'passed' : 'failed';
    return { id: String(index), kind: 'normal', status, trials: [{ status }], controls: [] };
  });
  return {
    fixed: scores.some(
      (score, index) => compareFixed(score, standing(last[index]), LIMITS.maxDrop).verdict === 'regressed',
    ),
    't-test': pairedTest(scores.map((score, index) => score - last[index])).chanceOfDrop < 0.025,
    thresholds: decide({ cases: results }).status === 'failed',
  };
}

function withHistory(random, setting) {
  const suite = simulatedSuite(random, { cases: 100, ...setting });
  let state = { histories: [], noisy: false };
  for (let run = 0; run < setting.history; run++) state = accept(state, suite.run(unchanged));
  return { suite, state };
}

/** Plays runs one after the other, accepting the green ones. `shiftAt` gives each run's change. */
function* nights(random, setting, count, shiftAt) {
  let { suite, state } = withHistory(random, setting);
  for (let night = 1; night <= count; night++) {
    const shift = (index) => shiftAt(night, index);
    const scores = suite.run(shift);
    const { red, further, noisy, changes } = confirmed(state, suite, scores, shift);
    yield { confirmed: red, further, ...otherRules(state, scores) };
    if (!red) state = accept(state, scores, noisy, changes);
  }
}

const oneRun = (shift, more) => (random, setting) => [
  ...nights(random, { ...setting, ...more }, 1, (_, index) => shift(index)),
];

function drift(random, setting) {
  for (const night of nights(random, setting, 16, (number) => -0.03 * number))
    if (night.confirmed) return [{ confirmed: true }];
  return [{ confirmed: false }];
}

const withinThreeRuns = (random, setting) => [
  { confirmed: [...nights(random, setting, 3, (_, index) => (index === 0 ? -2 : 0))].some((night) => night.confirmed) },
];

const lostRise = (rise) => (random, setting) => {
  const last = [...nights(random, setting, 11, (night, index) => (night <= 10 ? rise(index) : 0))].at(-1);
  return [{ confirmed: last.confirmed }];
};

const atMost = (...limits) => limits.map((limit) => (rate) => rate <= limit);
const atLeast = (...limits) => limits.map((limit) => (rate) => rate >= limit);

const ROWS = [
  ['nothing changed', oneRun(unchanged), atMost(0.01, 0.01), atMost(0.2, 0.2)],
  ['one case falls by 2', oneRun((index) => (index === 0 ? -2 : 0)), atLeast(0.9, 0.8)],
  ['three cases fall by 1.4', oneRun((index) => (index < 3 ? -1.4 : 0))],
  ['one case falls by 2, within three runs', withinThreeRuns],
  ['all fall by 0.3', oneRun(() => -0.3), atLeast(0.95, 0.95)],
  ['drift of 0.03 a run, before 0.5', drift, atLeast(0.99, 0.99)],
  ['all rise by 1 for ten runs, then lose it', lostRise(() => 1), atLeast(0.99, 0.99)],
  ['one case rises by 1 for ten runs, then loses it', lostRise((index) => (index === 0 ? 1 : 0))],
  ['nothing changed, 14 cases', oneRun(unchanged, { cases: 14 }), atMost(0.02, 0.02)],
  ['nothing changed, 2,000 cases', oneRun(unchanged, { cases: 2000 }), atMost(0.02, 0.02)],
  ...['whole numbers', 'half points', 'skewed', 'rare large outliers'].map((noise) => [
    `nothing changed, ${noise}`,
    oneRun(unchanged, { noise }),
    atMost(0.02, 0.02),
  ]),
  ['nothing changed, 14 cases and whole numbers', oneRun(unchanged, { cases: 14, noise: 'whole numbers' })],
  [
    'nothing changed, runs 200 to 220 in a row',
    (random, setting) => [...nights(random, setting, 220, unchanged)].slice(200),
    atMost(0.01, 0.01),
  ],
];

const RULES = ['confirmed', 'further', 'fixed', 't-test', 'thresholds'];
const percent = (rate) => (Number.isNaN(rate) ? '' : `${(100 * rate).toFixed(1)}%`);

for (const [column, setting] of COLUMNS.entries()) {
  console.log(`\nNoise ${setting.sigma}, history ${setting.history}, ${RUNS} runs a row\n`);
  console.log(
    `| red when | confirmed | its further trials | fixed | t-test | thresholds alone |\n${'|---'.repeat(6)}|`,
  );
  for (const [name, simulate, redTarget, furtherTarget] of ROWS.filter(([name]) =>
    name.includes(process.argv[4] ?? ''),
  )) {
    const random = randomSource(SEED);
    const outcomes = [];
    while (outcomes.length < RUNS) outcomes.push(...simulate(random, setting));
    const rates = RULES.map(
      (rule) => outcomes.reduce((sum, outcome) => sum + Number(outcome[rule]), 0) / outcomes.length,
    );
    const missed = redTarget?.[column](rates[0]) === false || furtherTarget?.[column](rates[1]) === false;
    console.log(`| ${name} | ${rates.map(percent).join(' | ')} |${missed ? ' TARGET MISSED' : ''}`);
    if (missed) process.exitCode = 1;
  }
}
