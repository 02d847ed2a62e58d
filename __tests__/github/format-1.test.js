import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { startGitHub } from '../../stand-ins/github/server.js';
import { byId } from '../cli/scenario.js';
import { readSample, suiteOf } from '../records/sampled-suites.js';
import { commit, runAction } from '../support/action.js';
import { createProject } from '../support/project.js';

const SAMPLE = 'format-1-full';

/** The name under which 1.0 stored a part. */
const nameOf = (kind) => `golden-eval-baseline-root-963ef400-${kind}`;

let github;
beforeEach(async () => {
  github = await startGitHub();
});
afterEach(() => github.close());

/** Each of these leaves one store, which holds `text` where the first run put its part. */
const STORES = {
  cache(name, text) {
    const { blob } = github.cacheEntries.find(({ key }) => key.startsWith(name));
    const file = `.${name}.json`;
    const input = execFileSync('tar', ['-cf', '-', file], { cwd: createProject({ [file]: text }) });
    blob.bytes = execFileSync(blob.bytes[0] === 0x1f ? 'gzip' : 'zstd', ['-c'], { input });
    github.expireArtifacts();
  },
  artifact(name, text, run) {
    github.artifacts = github.artifacts.filter((artifact) => artifact.name !== name);
    github.plantArtifact(run, name, { 'baseline.json': text });
    github.evictCache();
  },
};

test.each(Object.keys(STORES))("1.0's baseline in the %s is replayed and compared, with its history", async (store) => {
  const scores = {};
  const { project } = await suiteOf(SAMPLE, scores);
  const sha = commit(project);
  const job = (run) => runAction({ github, project, run, inputs: { enabled: true, 'api-key': 'sk-stand-in' } });
  const first = github.addRun({ sha });
  await job(first);
  const { formatVersion, parts } = JSON.parse(readSample(SAMPLE, 'baseline.json'));
  for (const [kind, part] of Object.entries(parts)) {
    const run = { ...part.run, commit: sha, runId: first.id, attempt: 1 };
    STORES[store](nameOf(kind), JSON.stringify({ formatVersion, parts: { [kind]: { ...part, run } } }), first);
  }

  const replayed = await job(github.addRun({ sha, event: 'pull_request', ref: 'refs/pull/7/merge' }));
  expect(replayed.report.cases.map(({ replay }) => replay)).toEqual(Array(8).fill('unchanged'));
  scores.city = 8;
  const { report, log } = await job(github.addRun({ sha }));
  expect(log).toContain(`comes from the ${store}`);
  expect([report.totals.compared, report.comparison.trend.length]).toEqual([8, parts.normal.trend.length + 1]);
  expect(byId(report).city.baseline).toMatchObject({ overall: 9, verdict: 'regressed' });
});
