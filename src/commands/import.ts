import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { redactorFor } from '../run/prepare/secrets.js';
import { loadConfig } from '../suite/load-config.js';
import { jobFrom, withConfigOption } from './options.js';
import { complain, tell } from './terminal.js';

async function runImport(file: string, configPath: string, isConfigNamed: boolean): Promise<number> {
  const { importFile } = await import('../import/import-file.js');
  const job = jobFrom({ config: configPath });
  let redactor = redactorFor(job);
  try {
    const config = isConfigNamed || existsSync(configPath) ? loadConfig(configPath).config : undefined;
    redactor = redactorFor(job, config);
    return tell(redactor.record(importFile(file, { configPath, config, redactor })));
  } catch (error) {
    return complain('import', error, redactor);
  }
}

export function addImport(program: Command, exitWith: (code: number) => void): void {
  withConfigOption(program.command('import'))
    .description('turn tests or chat logs that you already have into a case file (free)')
    .argument(
      '<file>',
      'golden prompts in Markdown, an app submission, Agent Skills evals, promptfoo tests or a chat log',
    )
    .action(async (file: string, { config }: { config: string }, command: Command) =>
      exitWith(await runImport(file, config, command.getOptionValueSource('config') === 'cli')),
    );
}
