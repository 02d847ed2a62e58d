import { type Command, Option } from 'commander';
import type { Task } from '../run/job.js';
import { perform } from '../run/perform.js';
import {
  type BaselineOptions,
  baselineFrom,
  jobFrom,
  wholeNumberUpTo,
  withBaselineOptions,
  withSuiteOptions,
} from './options.js';
import { present } from './terminal.js';

interface RunOptions extends BaselineOptions {
  resume?: string;
}

/** Events whose checkout can hold code that nobody has reviewed. */
const PULL_REQUEST_EVENT = /^(pull_request.*|merge_group)$/;

function taskFrom(options: RunOptions): Task {
  const event = process.env.GITHUB_EVENT_NAME ?? '';
  if (!PULL_REQUEST_EVENT.test(event)) return { mode: 'run', ...baselineFrom(options), resume: options.resume };
  const reason = `A paid run never touches pull-request code, and this is a ${event} event. Use \`golden-eval check\`.`;
  return { mode: 'stop', status: 'blocked', reason };
}

export function addRun(program: Command, exitWith: (code: number) => void): void {
  withBaselineOptions(withSuiteOptions(program.command('run').description('play, check and judge the cases (paid)')))
    .option('--concurrency <n>', 'how many trials run at once', wholeNumberUpTo(1000))
    .addOption(
      new Option(
        '--resume <dir>',
        'go on with the run in this folder: only trials without a verdict are played',
      ).conflicts('outDir'),
    )
    .action(async (options: RunOptions) => exitWith(present(await perform(jobFrom(options), taskFrom(options)))));
}
