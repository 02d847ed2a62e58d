import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** Each line lists the groups that are running. The input ends when this process does, however that comes about. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

let guard: Writable | undefined;

function startGuard(): Writable | undefined {
  // In a group of its own, to outlast a signal to ours.
  const shell = spawn('/bin/sh', ['-c', SCRIPT], { env: {}, detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // Without a shell the run goes on unguarded.
  shell.on('error', () => {}).unref();
  return shell.stdin?.on('error', () => {});
}

/** Has these process groups killed if this process ends without a say, as by SIGKILL or SIGHUP. POSIX only. */
export function guardGroups(groups: number[]): void {
  guard ??= startGuard();
  guard?.write(`${groups.join(' ')}\n`);
}
