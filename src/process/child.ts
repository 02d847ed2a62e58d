import { type ChildProcess, type SpawnOptions, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';

const KEPT_CHARACTERS = 16_384;
const SHOWN_LINES = 20;
const MB = 1024 * 1024;
const GRACE_MS = 500;
const onWindows = process.platform === 'win32';

const running = new Set<Child>();

function killAll(): void {
  for (const child of running) child.kill();
}

process.on('exit', killAll);
// These end the run without an `exit` event, and a terminal does not send them to another process group.
for (const signal of onWindows ? [] : (['SIGHUP', 'SIGQUIT'] as const)) {
  process.once(signal, () => {
    killAll();
    process.kill(process.pid, signal);
  });
}

/** A process and all that it starts. Its error output is drained, and the end of it kept for when it fails. */
export class Child {
  readonly process: ChildProcess;
  /** Settles when the process has ended, with how: "exited with code 1". */
  readonly ended: Promise<string>;
  #output = '';
  #written = 0;

  constructor(command: string, args: string[], options: SpawnOptions) {
    // Its own process group, so that a server behind `npx` or `sh -c` can be reached.
    this.process = spawn(command, args, { ...options, detached: !onWindows, windowsHide: true });
    running.add(this);
    this.process.stdin?.on('error', () => {});
    this.process.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#written += text.length;
      this.#output = (this.#output + text).slice(-KEPT_CHARACTERS);
    });
    this.ended = new Promise((resolve) => {
      this.process.on('error', ({ message }) => resolve(`could not be started (${message})`));
      this.process.on('exit', (code, signal) => {
        const end = () => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`);
        // Its last words may still be in the pipe, which a process that it started can hold open.
        this.kill();
        this.process.on('close', end);
        setTimeout(end, GRACE_MS).unref();
      });
    });
  }

  /** Whole lines only: the redactor would not know a secret that is cut in half. */
  get lastWords(): string {
    const wasCut = this.#written > KEPT_CHARACTERS;
    const isWhole = this.process.exitCode !== null && this.process.stderr?.readableEnded;
    const lines = this.#output.split('\n').slice(wasCut ? 1 : 0, isWhole ? undefined : -1);
    const shown = lines.filter((line) => line.trim() && !/^\s+at .*node:internal/.test(line)).slice(-SHOWN_LINES);
    const amount = this.#written > MB ? ` It wrote ${Math.round(this.#written / MB)} MB of error output.` : '';
    return amount + (shown.length > 0 ? ` Its error output ends:\n${shown.join('\n')}` : '');
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): void {
    const { pid } = this.process;
    if (pid === undefined || !running.has(this)) return;
    if (signal === 'SIGKILL') running.delete(this);
    try {
      if (onWindows) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      else process.kill(-pid, signal);
    } catch {
      // The group is empty already.
    }
  }

  async stop(): Promise<void> {
    this.process.stdin?.end();
    // Windows has no signal that asks, so there the end of its input has to do.
    if (!onWindows) this.kill('SIGTERM');
    await Promise.race([this.ended, sleep(GRACE_MS, undefined, { ref: false })]);
    this.kill();
  }
}
