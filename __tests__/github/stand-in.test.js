import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { checkout } from '../support/project.js';
import { createScene } from './scene.js';

test("the stand-in's cache has immutable keys, and shows a branch's entries to that branch alone", async () => {
  const { github } = await createScene();
  const call = async (run, method, body) => {
    const response = await fetch(`${github.url}/twirp/github.actions.results.api.v1.CacheService/${method}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${github.runtimeToken(run)}` },
      body: JSON.stringify({ version: 'v', ...body }),
    });
    return response.json();
  };
  const [main, feature, other] = ['main', 'feature', 'other'].map((name) =>
    github.addRun({ ref: `refs/heads/${name}` }),
  );
  for (const run of [main, feature]) {
    const key = `key-${run.headBranch}`;
    await fetch((await call(run, 'CreateCacheEntry', { key })).signed_upload_url, { method: 'PUT', body: 'x' });
    await call(run, 'FinalizeCacheEntryUpload', { key, size_bytes: '1' });
  }
  const found = await Promise.all(
    [main, feature, other].map((run) => call(run, 'GetCacheEntryDownloadURL', { key: 'key-' })),
  );
  expect(found.map((entry) => entry.matched_key)).toEqual(['key-main', 'key-feature', 'key-main']);
  expect((await call(main, 'CreateCacheEntry', { key: 'key-main' })).code).toBe('already_exists');
});

test('the stand-in runs as a process, with its controls over HTTP', async () => {
  const child = spawn(process.execPath, [join(checkout, 'stand-ins/github/server.js'), '0']);
  try {
    const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
    const list = () => fetch(`${url}/repos/any/name/actions/artifacts`);
    expect(await (await list()).json()).toEqual({ total_count: 0, artifacts: [] });
    await fetch(`${url}/stand-in/setFaults`, { method: 'POST', body: '{"rest":403}' });
    expect((await list()).status).toBe(403);
  } finally {
    child.kill();
  }
});
