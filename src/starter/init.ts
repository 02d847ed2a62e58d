import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { shellWord } from '../report/format.js';
import { portablePath, readText } from '../suite/files/read-text.js';
import { editorSchemas } from '../suite/schema/for-editors.js';
import { SCHEMA_FOLDER, STARTER_CONFIG, STARTER_SUITE } from './suite.js';
import { workflowFor } from './workflow.js';
import { writeNew } from './write-new.js';

const GITHUB_STEPS = [
  'Commit the files to the default branch. Three steps then remain on GitHub:',
  '  1. Add the secret OPENAI_EVAL_API_KEY, in Settings > Environments > golden-eval (create it).',
  '  2. Run the workflow once by hand, in Actions > Golden cases > Run workflow.',
  '  3. Set the repository variable OPENAI_DIALOG_EVAL_ENABLED to true, for a run every day.',
];

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

function localSteps(config: string): string[] {
  const flag = config === 'golden-eval.yaml' ? '' : ` --config ${shellWord(config)}`;
  return [
    'Try it here:',
    `  golden-eval check${flag}    is free, and prints what a run can cost`,
    `  golden-eval run${flag}      needs a key in OPENAI_EVAL_API_KEY`,
  ];
}

/** Writes the starter files that are missing, and says what it did and what remains. */
export function init(configPath: string): string[] {
  const config = resolve(configPath);
  const root = dirname(config);
  const repository = repositoryAround(root);
  const top = repository ?? (portablePath(root).startsWith('..') ? root : process.cwd());
  const workflow = workflowFor(portablePath(config, top));
  // Cases about the starter's app would fail in a suite of the team's own.
  const hasOwnConfig = existsSync(config) && readText(config) !== STARTER_CONFIG;

  const files: [string, string][] = [[config, STARTER_CONFIG]];
  if (!hasOwnConfig) for (const [path, text] of Object.entries(STARTER_SUITE)) files.push([join(root, path), text]);
  for (const [name, text] of Object.entries(editorSchemas())) files.push([join(root, SCHEMA_FOLDER, name), text]);
  files.push([join(top, workflow.path), workflow.text]);

  const done = files.map(([path, text]) =>
    writeNew(path, text) ? `wrote ${portablePath(path)}` : `kept  ${portablePath(path)}, which exists`,
  );
  const notes = [
    hasOwnConfig
      ? 'The config is your own, so no starter prompt, rubric or case was added.'
      : "The starter cases are about a bicycle shop. Put in your app's prompt and cases, or see `golden-eval import`.",
    ...(repository
      ? []
      : ["This is no git repository yet. GitHub reads .github/workflows only at a repository's root."]),
  ];
  return [...done, '', ...notes, '', ...localSteps(portablePath(config)), '', ...GITHUB_STEPS];
}
