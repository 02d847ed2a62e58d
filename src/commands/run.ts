import { type Command, Option } from 'commander';
import { fileStore, usualBaselinePath } from '../run/file-store.js';
import type { Task } from '../run/job.js';
import { perform } from '../run/perform.js';
import { commaList, jobFrom, type SuiteOptions, wholeNumberUpTo, withSuiteOptions } from './options.js';
import { present } from './terminal.js';

interface RunOptions extends SuiteOptions {
  baseline?: string;
  resume?: string;
  acceptBaseline?: true | string[];
}

/** Events whose checkout can hold code that nobody has reviewed. */
const PULL_REQUEST_EVENT = /^(pull_request.*|merge_group)$/;

function taskFrom({ config, baseline = usualBaselinePath(config), acceptBaseline, resume }: RunOptions): Task {
  const event = process.env.GITHUB_EVENT_NAME ?? '';
  if (!PULL_REQUEST_EVENT.test(event))
    return { mode: 'run', store: fileStore(baseline), accept: acceptBaseline ?? false, resume };
  const reason = `A paid run never touches pull-request code, and this is a ${event} event. Use \`golden-eval check\`.`;
  return { mode: 'stop', status: 'blocked', reason };
}

export function addRun(program: Command, exitWith: (code: number) => void): void {
  withSuiteOptions(program.command('run').description('play, check and judge the cases (paid)'))
    .option('--concurrency <n>', 'how many trials run at once', wholeNumberUpTo(1000))
    .option('--baseline <file>', 'the baseline (default: .golden-eval/baseline.json)')
    .option('--accept-baseline [ids]', 'waive the comparison, for all cases or for these', (ids) => commaList(ids))
    .option('--out-dir <dir>', 'a new folder for the reports (default: under .golden-eval/runs/)')
    .addOption(
      new Option(
        '--resume <dir>',
        'go on with the run in this folder: only trials without a verdict are played',
      ).conflicts('outDir'),
    )
    .action(async (options: RunOptions) => exitWith(present(await perform(jobFrom(options), taskFrom(options)))));
}
