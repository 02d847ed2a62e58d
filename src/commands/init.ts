import type { Command } from 'commander';
import { redactorFor } from '../run/prepare/secrets.js';
import { withConfigOption } from './options.js';
import { printError, printMessages } from './terminal.js';

export function addInit(program: Command, exitWith: (code: number) => void): void {
  withConfigOption(
    program.command('init').description('write a config, rubrics, starter cases and the workflow (free)'),
  ).action(async ({ config }: { config: string }) => {
    const { init } = await import('../starter/init.js');
    try {
      exitWith(printMessages(init(config)));
    } catch (error) {
      exitWith(printError('init', error, redactorFor({ env: process.env })));
    }
  });
}
