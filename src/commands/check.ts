import type { Command } from 'commander';
import { perform } from '../run/perform.js';
import { jobFrom, type SuiteOptions, withJsonOption, withMaxUsdOption, withSuiteOptions } from './options.js';
import { printOutcome } from './terminal.js';

export function addCheck(program: Command, exitWith: (code: number) => void): void {
  const command = program.command('check').description('validate the suite and print the plan (free)');
  withJsonOption(withMaxUsdOption(withSuiteOptions(command))).action(async (options: SuiteOptions) => {
    const job = jobFrom(options);
    exitWith(printOutcome(await perform(job, { mode: 'check' }), job, options));
  });
}
