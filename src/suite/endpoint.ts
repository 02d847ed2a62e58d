import type { Config, ModelConfig } from './schema/config.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const USUAL_KEY_VARIABLE = 'OPENAI_EVAL_API_KEY';

export interface Endpoint {
  url: string;
  isOpenAI: boolean;
  isLoopback: boolean;
  /** The variable that holds the key, if one is sent. */
  keyVariable?: string;
}

export function endpointOf({ baseUrl = OPENAI_URL, apiKeyEnv = USUAL_KEY_VARIABLE }: ModelConfig): Endpoint {
  const { protocol, hostname } = new URL(baseUrl);
  return {
    url: baseUrl,
    isOpenAI: protocol === 'https:' && /^([a-z]{2}\.)?api\.openai\.com$/.test(hostname),
    isLoopback: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname),
    keyVariable: apiKeyEnv || undefined,
  };
}

export type Role = 'app' | 'simulator' | 'judge';

export function modelFor({ app, judge, simulator = judge }: Config, role: Role): ModelConfig | undefined {
  if (role === 'app') return app.type === 'model' ? app : undefined;
  return role === 'judge' ? judge : simulator;
}

/** The models that the config names, by their key in it. */
export function modelsOf(config: Config): [Role, ModelConfig][] {
  return (['app', 'simulator', 'judge'] as const).flatMap((role): [Role, ModelConfig][] => {
    const model = config[role] && modelFor(config, role);
    return model ? [[role, model]] : [];
  });
}

export function keyVariablesOf(config: Config): string[] {
  return [USUAL_KEY_VARIABLE, ...modelsOf(config).flatMap(([, model]) => endpointOf(model).keyVariable ?? [])];
}
