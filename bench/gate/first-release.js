// Version 1.0 as a gate. Its own verdict code is taken from the git history and compiled under lib/.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { THRESHOLD } from './worlds.js';

const COMMIT = 'fe54d62';
const LIMITS = { rule: 'confirmed', maxDrop: 0.5, maxMeanDrop: 0.15 };
const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = join(root, 'lib', COMMIT);

function compile() {
  mkdirSync(folder, { recursive: true });
  execFileSync('git', ['archive', '-o', join(folder, 'source.tar'), COMMIT, 'src', 'tsconfig.json'], { cwd: root });
  execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder });
  execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '--noCheck'], { cwd: folder });
}

if (!existsSync(join(folder, 'lib'))) compile();
const load = (name) => import(pathToFileURL(join(folder, 'lib/verdict', `${name}.js`)));
const { standings } = await load('comparability');
const { compareWithBaseline } = await load('compare');
const { FURTHER_TRIALS } = await load('confirmed/further-trials');
const { decide } = await load('decide');
const { nextBaseline } = await load('next-baseline');

export function firstReleaseGate({ toleratedFailures } = {}) {
  return (state, { ids, draw }, night, accept) => {
    const baseline = state ?? { parts: {} };
    const identities = ids.map((id) => ({ id, kind: 'normal', fingerprint: '' }));
    const reference = {
      kinds: ['normal'],
      baseline,
      identities: new Map(identities.map((identity) => [identity.id, identity])),
      standings: standings(identities, baseline, () => accept),
    };
    const play = (id, further) => {
      const overall = draw(id, night, !further);
      const status = overall >= THRESHOLD ? 'passed' : 'failed';
      return { status, scores: { overall }, further, durationMs: 0, requests: [] };
    };
    const results = ids.map((id) => {
      const trial = play(id, false);
      return { id, kind: 'normal', status: trial.status, scores: trial.scores, trials: [trial], controls: [] };
    });
    const compareAndDecide = (screening) => {
      const compared = compareWithBaseline(results, reference, LIMITS, { screening, isShard: false });
      for (const result of results) result.baseline = compared.byCase.get(result.id);
      return {
        ...compared,
        red: decide({ cases: results, toleratedFailures, mean: compared.mean }).status !== 'passed',
      };
    };

    let outcome = compareAndDecide(true);
    const suspects = new Set(outcome.red ? [] : outcome.suspects);
    for (const { id, trials } of results.filter(({ id }) => suspects.has(id)))
      trials.push(...Array.from({ length: FURTHER_TRIALS }, () => play(id, true)));
    if (suspects.size > 0) outcome = compareAndDecide(false);
    return {
      red: outcome.red,
      named: results.filter((result) => result.baseline.verdict === 'regressed').map(({ id }) => id),
      trials: 1 + (suspects.size * FURTHER_TRIALS) / ids.length,
      next: () => nextBaseline(results, reference, { run: { startedAt: String(night) }, noisy: outcome.noisy }),
    };
  };
}
