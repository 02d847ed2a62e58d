import { build } from './build.js';
import { EXIT_CODES } from './records/status.js';

const ENTRIES = {
  action: () => import('./action.js'),
  cli: () => import('./cli.js'),
  host: () => import('./process/module-host.js'),
};

/** Node's own exit code would be 1, which means `failed`. The message is left out, since nothing has redacted it. */
function crash(error: Error): never {
  const frames = String(error?.stack)
    .split('\n')
    .filter((line) => /^ {4}at [^#]*(#\w[^#]*)?:\d+:\d+\)?$/.test(line));
  process.stderr.write(`golden-eval crashed with ${error?.name}. Please report it.\n${frames.join('\n')}\n`);
  return process.exit(EXIT_CODES.error);
}

/** Runs one entry of the bundle. The exit code is `error` until the entry returns another. */
export async function start(entry: keyof typeof ENTRIES, stamp: typeof build): Promise<never> {
  Object.assign(build, stamp);
  process.exitCode = EXIT_CODES.error;
  // A reader that has gone, as after `| head`, must not end the run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  if (entry !== 'host') process.on('uncaughtException', crash);
  const { main } = await ENTRIES[entry]();
  const code = await main();
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  // A timer or socket that is still open must not keep the job running.
  process.exit(code);
}
