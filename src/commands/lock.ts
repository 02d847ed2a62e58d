import type { Command } from 'commander';
import { perform } from '../run/perform.js';
import { jobFrom, type SuiteOptions, withConfigOption } from './options.js';
import { printMessages, printOutcome } from './terminal.js';

export function addLock(program: Command, exitWith: (code: number) => void): void {
  withConfigOption(
    program.command('lock').description('record the rubrics, instructions, bound files and tool contract (free)'),
  ).action(async (options: SuiteOptions) => {
    const job = jobFrom(options);
    const outcome = await perform(job, { mode: 'lock' });
    const { status, reasons, warnings } = outcome.report;
    exitWith(status === 'checked' ? printMessages([...reasons, ...warnings]) : printOutcome(outcome, job));
  });
}
