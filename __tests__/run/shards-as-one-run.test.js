import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BASELINE, judged } from '../cli/scenario.js';
import { CASES_FILE, nights } from '../verdict/nights.js';

const IDS = ['a', 'b', 'c', 'd', 'e', 'f'];
const CASES = IDS.map((id) => judged(id));
const [SEEDED] = fc.sample(fc.infiniteStream(fc.constantFrom(9, 9, 9, 8.5, 8, 9.5, 6)), { seed: 14, numRuns: 1 });
const noise = () => Object.fromEntries(IDS.map((id) => [id, Array.from({ length: 90 }, () => SEEDED.next().value)]));

const verdictOf = ({ code, report }) => ({
  code,
  reasons: report.reasons,
  cases: report.cases.map(({ id, status, baseline, knownFailure, flaky, trials }) => [
    [id, status, baseline.verdict, knownFailure, flaky],
    trials.map(({ scores }) => scores.overall),
  ]),
});

const historyOf = (suite) =>
  JSON.parse(suite.read(BASELINE)).parts.normal.cases.map(({ id, definition, scores, history, dialogs }) => ({
    id,
    definition,
    scores,
    history,
    dialogs: dialogs.length,
  }));

test('night after night, shards and their merge give the verdict and the baseline of one run', async () => {
  // One trial at a time, so that each gets the same score on both sides.
  const [whole, sharded] = await Promise.all([1, 2].map(() => nights({ cases: CASES, config: { concurrency: 1 } })));
  const codes = [];
  async function night(plays, args = []) {
    const dirs = [1, 2].map((index) => `night-${codes.length}-${index}`);
    const inShards = async () => {
      for (const [index, dir] of dirs.entries())
        await sharded.night(plays, ['--shard', `${index + 1}/2`, '--out-dir', dir, ...args]);
      return sharded.cli(['merge', ...dirs]);
    };
    const [one, merged] = await Promise.all([whole.night(plays, args), inShards()]);
    codes.push(one.code);
    // A red run stops at its first proof, which a shard cannot see in another.
    if (one.code === 0) expect(verdictOf(merged)).toEqual(verdictOf(one));
    else expect([merged.code, merged.report.reasons[0]]).toEqual([one.code, one.report.reasons[0]]);
    expect(historyOf(sharded)).toEqual(historyOf(whole));
  }

  await night({ ...noise(), f: 2 }, ['--accept-baseline']);
  await night({ ...noise(), f: 2 });
  for (const suite of [whole, sharded])
    suite.write({ [CASES_FILE]: [judged('a', { expectedBehavior: 'More.' }), ...CASES.slice(1), judged('g')] });
  await night({ ...noise(), f: 2 });
  await night({ ...noise(), f: 2, g: 2 });
  expect(codes).toEqual([0, 0, 0, 1]);
});
