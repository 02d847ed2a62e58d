import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** A process that has ended and waits to be reaped is not alive. */
function isAlive(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
}

/** Those of the processes, one a line, that stay alive. A signal takes a moment to arrive. */
export async function survivors(lines) {
  const pids = lines.trim().split('\n');
  for (let tries = 0; tries < 50 && pids.some(isAlive); tries++) await sleep(100);
  return pids.filter(isAlive);
}
