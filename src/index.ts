import { build } from './build.js';
import { EXIT_CODES } from './records/status.js';

const ENTRIES = {
  action: () => import('./action.js'),
  cli: () => import('./cli.js'),
  host: () => import('./process/module-host.js'),
};

/** Runs one entry of the bundle. The process starts out failing and has to earn its exit code. */
export async function start(entry: keyof typeof ENTRIES, stamp: typeof build): Promise<never> {
  Object.assign(build, stamp);
  process.exitCode = EXIT_CODES.error;
  const { main } = await ENTRIES[entry]();
  const code = await main();
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  // A timer or socket left open by a user's module must not hold the job.
  process.exit(code);
}
