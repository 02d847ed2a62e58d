// How often a run reaches a verdict when the provider sometimes fails, and what that adds to its cost.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { apiError, startModel } from '../stand-ins/model/server.js';
import { isAsked, printHead, printRow, scratch, target, timeCli } from './measure.js';
import { randomSource } from './simulated-suite.js';
import { giftCases, goldenCase, goldenProject, REPLY } from './workload.js';

const [FAULTS, MALFORMED] = [0.01, 0.005];
/** A failed send counts at its reservation, so the added cost depends on how long a usual reply is. */
const usage = { outputTokens: 500 };
const FAULT_KINDS = [apiError(500), apiError(503), apiError(529), { http: (response) => response.socket.destroy() }];

const tenTurns = ({ input, ...item }) => ({
  ...item,
  input: { turns: Array.from({ length: 10 }, () => ({ user: input.userMessage })) },
});

const ROWS = [
  { name: '100 cases', cases: giftCases(100).map(goldenCase), runs: 200 },
  { name: '2,000 cases', cases: giftCases(2000).map(goldenCase), runs: 100 },
  { name: '100 dialogs of ten turns', cases: giftCases(100).map(goldenCase).map(tenTurns), runs: 100 },
];

async function measure({ cases, runs }) {
  const { uniform } = randomSource(1);
  let isFaulty = false;
  const happens = (share) => isFaulty && uniform() < share;
  const orFault = (answer) => () =>
    happens(FAULTS) ? FAULT_KINDS[Math.floor(uniform() * FAULT_KINDS.length)] : answer();
  const model = await startModel({
    record: false,
    app: orFault(() => ({ text: REPLY, usage })),
    judge: orFault(() => (happens(MALFORMED) ? { text: '{"scores": {', usage } : { score: 9, usage })),
  });
  const project = scratch({ ...goldenProject(model.url), 'tests/golden/cases.jsonl': cases });
  const out = join(project, 'out');
  async function run() {
    // The report says how it ended.
    await timeCli(project, 'run', '--out-dir', out).catch(() => {});
    const { status, usage: spent } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
    rmSync(out, { recursive: true });
    return { status, usd: spent.usd };
  }

  await run();
  const clean = await run();
  isFaulty = true;
  const faulty = [];
  while (faulty.length < runs) faulty.push(await run());
  await model.close();
  return {
    decided: faulty.filter(({ status }) => status === 'passed').length,
    addedCost: faulty.reduce((sum, { usd }) => sum + usd, 0) / runs / clean.usd - 1,
  };
}

printHead(
  '1% faults and 0.5% malformed judgements',
  'suite',
  'runs with a verdict (target 99%)',
  'added cost (target 10%)',
);
for (const row of ROWS.filter(isAsked)) {
  const { decided, addedCost } = await measure(row);
  printRow(
    row.name,
    target(`${decided} of ${row.runs}`, decided >= 0.99 * row.runs),
    target(`${(100 * addedCost).toFixed(1)}%`, addedCost <= 0.1),
  );
}
