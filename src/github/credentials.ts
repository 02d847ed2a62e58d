import { setSecret } from '@actions/core';

type Env = Record<string, string | undefined>;

export interface Credentials {
  /** The environment without inputs, tokens and the key. */
  env: Env;
  /** The step's inputs by name, without the empty ones. */
  inputs: Record<string, string>;
  apiKey?: string;
  githubToken?: string;
  runtimeToken?: string;
  secrets: string[];
}

/**
 * Moves inputs, tokens and the key out of `process.env`, so that children and the user's modules do not
 * inherit them. This prevents accidents. It is no sandbox.
 */
export function takeCredentials(): Credentials {
  const inputs: Record<string, string> = {};
  for (const name of Object.keys(process.env).filter((name) => name.startsWith('INPUT_'))) {
    const value = take(name);
    if (value) inputs[name.slice('INPUT_'.length).toLowerCase()] = value;
  }
  const keyVariable = take('OPENAI_EVAL_API_KEY');
  const runtimeToken = take('ACTIONS_RUNTIME_TOKEN');
  const identityToken = take('ACTIONS_ID_TOKEN_REQUEST_TOKEN');
  const { 'api-key': keyInput, 'github-token': githubToken } = inputs;
  const secrets = [keyInput, keyVariable, githubToken, runtimeToken, identityToken, process.env.GITHUB_TOKEN].filter(
    (secret): secret is string => Boolean(secret),
  );
  // The runner masks only what came from `secrets`.
  const apiKey = keyInput ?? keyVariable;
  if (apiKey) setSecret(apiKey);
  return { env: { ...process.env }, inputs, apiKey, githubToken, runtimeToken, secrets };
}

function take(name: string): string | undefined {
  const value = process.env[name]?.trim();
  delete process.env[name];
  return value || undefined;
}

let callsWithToken = 0;

/** The toolkit reads this token only from the environment. */
export async function withRuntimeToken<T>(token: string, call: () => Promise<T>): Promise<T> {
  callsWithToken++;
  process.env.ACTIONS_RUNTIME_TOKEN = token;
  try {
    return await call();
  } finally {
    if (--callsWithToken === 0) delete process.env.ACTIONS_RUNTIME_TOKEN;
  }
}
