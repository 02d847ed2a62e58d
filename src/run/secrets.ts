import { Redactor, SHORTEST_SECRET } from '../redact/redactor.js';
import { endpointOf, modelsOf } from '../suite/endpoint.js';
import type { Config } from '../suite/schema/config.js';
import type { Job } from './job.js';

/** Masked wherever they are set, although only the first is ever sent anywhere. */
const USUAL_SECRETS = ['OPENAI_EVAL_API_KEY', 'OPENAI_API_KEY', 'GITHUB_TOKEN', 'GH_TOKEN', 'ACTIONS_RUNTIME_TOKEN'];

/** Without a config, for the problems of a suite that did not load. */
export function redactorFor({ env, secrets }: Job, config?: Config): Redactor {
  const keyVariables = config ? modelsOf(config).flatMap(([, model]) => endpointOf(model).keyVariable ?? []) : [];
  const valuesOf = (names: string[]) => names.flatMap((name) => env[name] ?? []);
  const presumed = [...secrets, ...valuesOf([...USUAL_SECRETS, ...keyVariables])];
  return new Redactor({
    secrets: [...presumed.filter((value) => value.length >= SHORTEST_SECRET), ...valuesOf(config?.redact.env ?? [])],
    keys: config?.redact.keys,
    patterns: config?.redact.patterns,
  });
}
