import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TrialInfo } from '../../types/index.js';
import { parseJson, refuseDeep } from '../json.js';
import type { Model } from '../model/model.js';
import { Modules } from '../process/modules.js';
import { keyVariablesOf } from '../suite/endpoint.js';
import type { Config } from '../suite/schema/config.js';
import type { Script } from '../suite/suite.js';
import { environmentVariablesOf, expand, variableIn, variablesOf } from '../suite/variables.js';
import type { Deadline } from '../time-limit.js';
import { cannedToolbox } from '../tools/canned.js';
import { SharedToolbox } from '../tools/shared-toolbox.js';
import type { Toolbox } from '../tools/toolbox.js';
import type { Stage } from './app.js';
import { httpConversation } from './http-app.js';
import { modelConversation } from './model-app.js';
import { moduleConversation } from './module-app.js';
import { createPlace, type TrialPlace } from './trial-place.js';

export interface AppSource {
  root: string;
  config: Config;
  instructions: string[];
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

/** The runner's tokens, the action's inputs, and the files through which a step sets outputs and variables. */
const RUNNER_VARIABLE = /^(INPUT_|ACTIONS_|GH_TOKEN$|GITHUB_(TOKEN|OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/;

/** Gives each trial the app, fresh. */
export class AppUnderTest {
  readonly modules: Modules;
  readonly #source: AppSource;
  readonly #deadline: Deadline;
  readonly #environment: Record<string, string | undefined>;
  readonly #usesFolder: boolean;
  readonly #shared = new SharedToolbox();
  #exportedTools: Promise<string[] | undefined> | undefined;

  constructor(source: AppSource) {
    const { root, config, env, signal } = source;
    // Windows does not tell the cases of a variable's name apart.
    const keys = keyVariablesOf(config).map((name) => name.toUpperCase());
    const forModules = Object.entries(env).filter(
      ([name]) => !keys.includes(name.toUpperCase()) && !RUNNER_VARIABLE.test(name),
    );
    this.#source = source;
    this.#deadline = { timeoutSeconds: config.budget.timeoutSeconds, signal };
    this.#environment = Object.fromEntries(
      environmentVariablesOf(config.app).map((name) => [name, variableIn(env, name)?.trim()]),
    );
    this.#usesFolder =
      variablesOf(config.app).has('TRIAL_DIR') || Boolean(config.app.module ?? config.app.state?.module);
    this.modules = new Modules(root, Object.fromEntries(forModules), this.#deadline);
  }

  /** A workflow passes a secret that does not exist as an empty text. */
  get unsetVariables(): string[] {
    return Object.keys(this.#environment).filter((name) => !this.#environment[name]);
  }

  /** The tools that an `http` or `module` app says it has. */
  async ownTools(): Promise<string[] | undefined> {
    const { http, module } = this.#source.config.app;
    if (!module) return http?.tools;
    this.#exportedTools ??= this.modules.describe(module);
    return this.#exportedTools;
  }

  async enter(caseId: string, { fixture, setup }: Script, model?: Model): Promise<Stage & { place: TrialPlace }> {
    const { root, config } = this.#source;
    const ownTools = await this.ownTools();
    const needsFolder = this.#usesFolder || setup.some((step) => step.module);
    const place = await createPlace(caseId, needsFolder, fixture && resolve(root, fixture));
    const variables = { ...this.#environment, ...place.variables };
    const toolbox = await this.#openToolbox(variables).catch(async (error) => {
      await place.remove();
      throw error;
    });
    const { TRIAL_ID: trialId, TRIAL_DIR: trialDir, FIXTURE } = place.variables;
    const trial: TrialInfo = { caseId, trialId, trialDir, fixture: FIXTURE };
    const { app, budget } = config;
    let session: ReturnType<Modules['session']> | undefined;
    return {
      place,
      toolbox,
      open: (opening) => {
        const { errorCodePath, http: settings, module } = app;
        if (settings)
          return httpConversation({ settings, errorCodePath, variables, deadline: this.#deadline }, opening);
        if (module) {
          session = this.modules.session(module, trialId);
          const { call } = session;
          return moduleConversation(app, ownTools, (input) => call({ ...input, ...trial }), opening);
        }
        const { instructions } = this.#source;
        const contract = toolbox?.catalog.contract;
        return modelConversation(
          { model: model as Model, instructions, contract, maxRequestsPerTurn: budget.maxRequestsPerTurn },
          opening,
        );
      },
      callModule: (path, args) => this.modules.call(path, { ...trial, args }),
      readStateFile: () => readState(resolve(root, expand(app.state?.file ?? '', variables))),
      close: async () => {
        session?.end();
        await toolbox?.close();
        await place.remove();
      },
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.modules.close(), this.#shared.close()]);
  }

  async #openToolbox(variables: Record<string, unknown>): Promise<Toolbox | undefined> {
    const { root: cwd, config } = this.#source;
    const { app } = config;
    if (!app.mcp) return app.tools && cannedToolbox(app.tools, app.errorCodePath);
    const { mcpToolbox } = await import('../tools/mcp.js');
    const options = { app, settings: expand(app.mcp, variables), cwd, deadline: this.#deadline };
    return app.mcp.reuse ? this.#shared.borrow(() => mcpToolbox(options)) : mcpToolbox(options);
  }
}

/** A server may write its file only at the first change. */
function readState(path: string): unknown {
  const state = existsSync(path) ? parseJson(readFileSync(path, 'utf8')) : null;
  if (state === undefined) throw new Error(`The state in ${path} is not JSON. Read it with \`app.state.module\`.`);
  return refuseDeep('The state', state);
}
