import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export const hasOnlyLoopback = () =>
  Object.values(networkInterfaces()).every((addresses) => addresses.every(({ internal }) => internal));

/** The Chromium on PATH, headless, and only where it can reach nothing. */
export function startChromium() {
  if (!hasOnlyLoopback()) throw new Error('Chromium must not reach a network. Use `npm run test:outside`.');
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('chromium is not on PATH. Run .ci/install.');
  return chromium.launch({ executablePath, args: [...QUIET, '--disable-gpu', '--no-first-run'] });
}
