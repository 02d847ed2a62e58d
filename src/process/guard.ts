import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** Each line lists the groups that are running. The input ends when this process does, for any reason. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

let guard: Writable | undefined;

function startGuard(): Writable | undefined {
  // In a group of its own, so that it survives a signal to our group.
  const shell = spawn('/bin/sh', ['-c', SCRIPT], { env: {}, detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // Without a shell the run continues without this guard.
  shell.on('error', () => {}).unref();
  return shell.stdin?.on('error', () => {});
}

/** Kills these process groups if this process ends with no chance to clean up, as by SIGKILL or SIGHUP. POSIX only. */
export function guardGroups(groups: number[]): void {
  guard ??= startGuard();
  guard?.write(`${groups.join(' ')}\n`);
}
