import type { Command } from 'commander';
import { perform } from '../run/perform.js';
import { jobFrom, type SuiteOptions, withJsonOption, withSuiteOptions } from './options.js';
import { present } from './terminal.js';

export function addCheck(program: Command, exitWith: (code: number) => void): void {
  const command = program.command('check').description('validate the suite and print the plan (free)');
  withJsonOption(withSuiteOptions(command)).action(async (options: SuiteOptions) =>
    exitWith(present(await perform(jobFrom(options), { mode: 'check' }), options)),
  );
}
