import { mkdirSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Far longer than writing any baseline takes. A lock of this age is that of a process that was killed. */
const STALE_MS = 30_000;
const POLL_MS = 10;

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (since && Math.abs(Date.now() - since) > STALE_MS) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}

/** Does the work while no other process does the same for this file. */
export async function withFileLock<T>(path: string, work: () => T): Promise<T> {
  const lock = `${path}.lock`;
  while (!tryLock(lock)) await sleep(POLL_MS);
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}
