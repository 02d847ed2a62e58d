import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Problem } from '../errors.js';
import { hashOf, sha256 } from '../hash.js';
import { isRecord } from '../json.js';
import { type Path, problemAt, type Source, within } from './files/entry.js';
import { findFiles } from './files/find-files.js';
import { portablePath } from './files/read-text.js';
import type { AppConfig } from './schema/app.js';
import { appAs } from './schema/app.js';
import type { Suite } from './suite.js';

/** Text is hashed with `\n` line ends, so that a Windows checkout gives the same hash. */
export function hashFile(path: string): string {
  const bytes = readFileSync(path);
  return sha256(bytes.includes(0) ? bytes : bytes.toString('latin1').replaceAll('\r\n', '\n'));
}

const listed = (value: unknown) =>
  Array.isArray(value) ? [...value.entries()].filter(([, item]) => isRecord(item)) : [];

/** The fixtures and modules that a case or a part of the config names, validated or not. */
export function assetsNamedBy(owner: unknown): { file: string; path: Path }[] {
  if (!isRecord(owner)) return [];
  const checks = listed(owner.assert).filter(([, check]) => String(check.type).endsWith('javascript'));
  return [
    { file: owner.fixture, path: ['fixture'] },
    { file: owner.module, path: ['module'] },
    ...listed(owner.setup).map(([index, step]) => ({ file: step.module, path: ['setup', index, 'module'] })),
    ...checks.map(([index, check]) => ({ file: check.value, path: ['assert', index, 'value'] })),
  ].filter((asset): asset is { file: string; path: (string | number)[] } => typeof asset.file === 'string');
}

/** Hashes every named fixture and module, and refuses one that is missing. */
export function hashAssets(
  { root, source, config, cases }: Pick<Suite, 'root' | 'source' | 'config' | 'cases'>,
  problems: Problem[],
): Map<string, string> {
  const hashes = new Map<string, string>();
  const add = (owner: unknown, at: Source) => {
    for (const { file, path } of assetsNamedBy(owner).filter((asset) => !hashes.has(asset.file))) {
      const asset = resolve(root, file);
      if (!existsSync(asset))
        problems.push(problemAt(at, path, `there is no file "${file}" (relative to ${source.file}).`));
      hashes.set(file, hashOf(findFiles(root, asset).map((part) => [portablePath(part, asset), hashFile(part)])));
    }
  };
  add(config, source);
  add(config.defaults, within(source, ['defaults']));
  add(config.app, within(source, ['app']));
  add(config.app.state, within(source, ['app', 'state']));
  for (const item of cases) add({ ...item.script, assert: item.checks }, item.source);
  return hashes;
}

/** The scripts that start the MCP server, so that a change to them shows even without `bind`. */
export function serverFiles(root: string, app: AppConfig): string[] {
  const scripts = (appAs('model', app)?.mcp?.args ?? []).filter(
    (arg) => /\.([cm]?[jt]s|py|rb|php|sh|jar)$/.test(arg) && !/\s/.test(arg),
  );
  return scripts.map((script) => resolve(root, script)).filter((path) => existsSync(path));
}
