// The same work in each runner, side by side: one app request, one text check and one judge request a case.
import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { commit } from '../stand-ins/github/runner.js';
import { startGitHub } from '../stand-ins/github/server.js';
import {
  bundle,
  checkout,
  isAsked,
  median,
  printHead,
  printRow,
  scratch,
  show,
  target,
  timeAction,
  timeCli,
  timeNode,
} from './measure.js';
import { PEERS } from './peers/install.js';
import { benchModel, giftCases, goldenCase, goldenProject, ONE_TRIAL, PROMPT, RUBRIC } from './workload.js';

const properties = { reason: { type: 'string' }, pass: { type: 'boolean' }, score: { type: 'number' } };
const schema = { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
const FORMAT = { type: 'json_schema', name: 'verdict', strict: true, schema };

/** Each gives a function that runs a project once more. */
const OUR_RUNNERS = {
  cli: (project) => () => timeCli(project, 'run'),
  action(project, github) {
    const sha = commit(project);
    return () => timeAction({ github, project, run: github.addRun({ sha }) });
  },
};

/** A first run plays five trials a case. So ours are timed against its baseline, or else told to play only one. */
async function ourRunners({ url, cases, concurrency }, github, isFirstRun) {
  const runners = {};
  for (const [name, runnerOf] of Object.entries(OUR_RUNNERS)) {
    const project = scratch({
      ...goldenProject(url, { concurrency, ...(isFirstRun && ONE_TRIAL) }),
      'tests/golden/cases.yaml': cases.map(goldenCase),
    });
    runners[name] = runnerOf(project, github);
    if (!isFirstRun) await runners[name]();
  }
  return runners;
}

function byHand(work, files) {
  const folder = scratch(
    { 'work.json': { ...work, prompt: PROMPT, rubric: RUBRIC, format: FORMAT }, ...files },
    join(PEERS, 'evalite'),
  );
  cpSync(join(checkout, 'bench/peers/work.js'), join(folder, 'work.js'));
  cpSync(join(checkout, 'bench/peers/bare.js'), join(folder, 'bare.js'));
  cpSync(join(checkout, 'bench/peers/gifts.eval.js'), join(folder, 'gifts.eval.ts'));
  return folder;
}

function timeEvalite(work, settings) {
  const config = `import { createInMemoryStorage } from 'evalite/in-memory-storage';
export default { ${settings} maxConcurrency: ${work.concurrency} };`;
  const args = [
    join(PEERS, 'evalite/node_modules/.bin/evalite'),
    'run',
    '--threshold',
    '100',
    '--outputPath',
    'results.json',
  ];
  return timeNode(args, byHand(work, { 'evalite.config.js': config }));
}

const PEER_RUNNERS = {
  promptfoo({ url, cases, concurrency }) {
    const provider = (model) => ({ id: `openai:chat:${model}`, config: { apiBaseUrl: url, apiKey: 'stand-in' } });
    const folder = scratch({
      'prompt.json': [
        { role: 'system', content: PROMPT },
        { role: 'user', content: '{{message}}' },
      ],
      'promptfooconfig.yaml': {
        prompts: ['file://prompt.json'],
        providers: [provider('app')],
        defaultTest: { options: { provider: provider('grader') } },
        tests: cases.map(({ message, expected }) => ({
          vars: { message },
          assert: [
            { type: 'contains', value: 'Here are' },
            { type: 'llm-rubric', value: expected },
          ],
        })),
      },
    });
    const args = [
      'eval',
      '--no-cache',
      '--no-table',
      '--no-progress-bar',
      '-o',
      'results.json',
      ...(concurrency ? ['-j', concurrency] : []),
    ];
    const env = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1' };
    return timeNode([join(PEERS, 'promptfoo/node_modules/.bin/promptfoo'), ...args], folder, env);
  },

  evalite: (work) => timeEvalite(work, ''),

  // Its fastest: nothing is kept for the next run, and no table is printed.
  tuned: (work) => timeEvalite(work, 'storage: createInMemoryStorage, hideTable: true,'),

  bare: (work) => timeNode(['bare.js'], byHand(work)),
};

const times = (peer, factor) => (all) => {
  const ratio = all[peer].seconds / all.cli.seconds;
  return target(`${ratio.toFixed(1)}× ${peer} (target ${factor}×)`, ratio >= factor);
};
const nearBare = ({ cli, bare }) => {
  const more = cli.seconds / bare.seconds - 1;
  return target(`${(100 * more).toFixed(1)}% over bare (target 5%)`, more <= 0.05);
};
const overhead = ({ cli, bare, promptfoo, evalite = promptfoo, tuned = evalite }) => {
  const [ours, theirs] = [cli.seconds, Math.min(promptfoo.seconds, evalite.seconds, tuned.seconds)].map(
    (seconds) => seconds - bare.seconds,
  );
  const text =
    ours > 0 ? `${(theirs / ours).toFixed(1)}× less overhead than the fastest (target 2×)` : 'faster than bare';
  return target(text, theirs >= 2 * ours);
};
const inMemory = ({ cli, action }) => target('under 400 MB', Math.max(cli.megabytes, action.megabytes) < 400);

const ROWS = [
  { name: '1 case, instant model', count: 1, rounds: 7, targets: [times('evalite', 2), overhead] },
  {
    name: '200 cases, 500 ms a request, defaults',
    count: 200,
    ms: 500,
    skip: ['tuned', 'bare'],
    targets: [times('evalite', 5)],
  },
  { name: 'the same, concurrency 32', count: 200, ms: 500, concurrency: 32, rounds: 3, targets: [nearBare] },
  {
    name: '2,000 cases, instant model, no baseline',
    count: 2000,
    isFirstRun: true,
    concurrency: 32,
    rounds: 3,
    targets: [times('evalite', 3), times('promptfoo', 4), overhead],
  },
  {
    name: '2,000 cases, instant model',
    count: 2000,
    concurrency: 32,
    rounds: 3,
    targets: [times('evalite', 3), times('promptfoo', 4), overhead],
  },
  {
    name: '20,000 cases, instant model, no baseline',
    count: 20_000,
    isFirstRun: true,
    concurrency: 32,
    skip: ['evalite', 'tuned'],
    targets: [times('promptfoo', 5), inMemory, overhead],
  },
];

const size = readdirSync(bundle).reduce((sum, file) => sum + statSync(join(bundle, file)).size, 0) / 1e6;
console.log(`\nThe bundle is ${target(`${size.toFixed(1)} MB (target 12 MB)`, size <= 12)}, and needs no install.`);
printHead(
  'Against the peers',
  'work',
  'command line',
  'action',
  'promptfoo',
  'Evalite',
  'Evalite in memory',
  'bare SDK',
  'command line is',
);
for (const { name, count, ms = 0, concurrency, rounds = 1, isFirstRun, skip = [], targets } of ROWS.filter(isAsked)) {
  let latency = 0;
  const [model, github] = await Promise.all([benchModel({ delay: () => latency }), startGitHub()]);
  const work = { url: model.url, cases: giftCases(count), concurrency };
  const runners = { ...(await ourRunners(work, github, isFirstRun)), ...PEER_RUNNERS };
  latency = ms;
  const timings = Object.fromEntries(
    Object.keys(runners)
      .filter((runner) => !skip.includes(runner))
      .map((runner) => [runner, []]),
  );
  for (let round = 0; round < rounds; round++) {
    for (const runner of Object.keys(timings)) {
      const before = model.received;
      timings[runner].push(await runners[runner](work));
      const sent = model.received - before;
      if (sent !== 2 * count || model.unexpected.length > 0) {
        throw new Error(`${runner} sent ${sent} requests for ${count} cases. ${JSON.stringify(model.unexpected[0])}`);
      }
    }
  }
  await Promise.all([model.close(), github.close()]);
  const all = Object.fromEntries(Object.entries(timings).map(([runner, taken]) => [runner, median(taken)]));
  printRow(
    name,
    ...Object.keys(runners).map((runner) => (all[runner] ? show(all[runner]) : '')),
    targets.map((describe) => describe(all)).join('; '),
  );
}
