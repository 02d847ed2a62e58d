import { type Command, Option } from 'commander';
import type { Task } from '../run/job.js';
import { perform } from '../run/perform.js';
import {
  type BaselineOptions,
  baselineFrom,
  jobFrom,
  wholeNumberUpTo,
  withBaselineOptions,
  withJsonOption,
  withSuiteOptions,
} from './options.js';
import { pullRequestObstacle } from './pull-request.js';
import { present } from './terminal.js';

interface RunOptions extends BaselineOptions {
  resume?: string;
}

function taskFrom(options: RunOptions): Task {
  const reason = pullRequestObstacle('Use `golden-eval check`.');
  return reason
    ? { mode: 'stop', status: 'blocked', reason }
    : { mode: 'run', ...baselineFrom(options), resume: options.resume };
}

export function addRun(program: Command, exitWith: (code: number) => void): void {
  const command = program.command('run').description('play, check and judge the cases (paid)');
  withJsonOption(withBaselineOptions(withSuiteOptions(command)))
    .option('--concurrency <n>', 'how many trials run at once', wholeNumberUpTo(1000))
    .addOption(
      new Option(
        '--resume <dir>',
        'go on with the run in this folder: only trials without a verdict are played',
      ).conflicts('outDir'),
    )
    .action(async (options: RunOptions) =>
      exitWith(present(await perform(jobFrom(options), taskFrom(options)), options)),
    );
}
