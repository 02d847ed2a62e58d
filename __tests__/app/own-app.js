import { createScene } from '../github/scene.js';
import { runCli } from '../support/cli.js';
import { createProject } from '../support/project.js';

export const GATE_KEY = 'the key of the gate itself';

const playedOnce = (config) => ({ baseline: { rule: 'fixed' }, ...config });

/** Plays a suite whose app is not a model, through one of the two entries. `output` is all that it printed. */
export const ENTRIES = {
  async 'command line'({ config, cases, files, env, prepare }) {
    const project = createProject({
      'golden-eval.yaml': playedOnce(config),
      'tests/golden/cases.yaml': cases,
      ...files,
    });
    prepare?.(project);
    return runCli(project, ['run'], { env: { OPENAI_EVAL_API_KEY: GATE_KEY, ...env } });
  },
  async action({ config, cases, files, env, prepare }) {
    const scene = await createScene({ config: () => config, files: { 'tests/golden/cases.yaml': cases, ...files } });
    const result = await scene.play({ env, prepare, inputs: { 'api-key': GATE_KEY } });
    return { ...result, output: result.log };
  },
};
