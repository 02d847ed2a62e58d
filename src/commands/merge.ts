import type { Command } from 'commander';
import { readReport } from '../run/files/read-report.js';
import { perform } from '../run/perform.js';
import {
  type BaselineOptions,
  baselineFrom,
  jobFrom,
  withBaselineOptions,
  withConfigOption,
  withJsonOption,
} from './options.js';
import { printOutcome } from './terminal.js';

export function addMerge(program: Command, exitWith: (code: number) => void): void {
  const command = program
    .command('merge')
    .description('give the shards of a run their verdict, and update the baseline (free)')
    .argument('<dirs...>', "the shards' run folders");
  withBaselineOptions(withJsonOption(withConfigOption(command))).action(
    async (dirs: string[], options: BaselineOptions) => {
      const job = jobFrom(options);
      const shards = async () => dirs.map((name) => ({ name, report: readReport(name, job.dialogs) }));
      exitWith(
        printOutcome(await perform(job, { mode: 'merge', shards, ...baselineFrom(options, job) }), job, options),
      );
    },
  );
}
