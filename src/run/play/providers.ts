import { Refusal } from '../../errors.js';
import type { Budget } from '../../model/budget.js';
import { Pacer } from '../../model/pacer.js';
import { priceOf, tariffOf } from '../../model/prices.js';
import { Provider } from '../../model/provider.js';
import { endpointOf, type Role } from '../../suite/endpoint.js';
import type { ModelConfig, Price } from '../../suite/schema/config.js';
import type { Job } from '../job.js';
import { modelsInUse, priceNotices } from '../prepare/plan.js';
import type { Scoped } from '../prepare/prepare.js';

export type Providers = Partial<Record<Role, Provider>>;

type Needs = Pick<Scoped, 'suite' | 'cases' | 'job'>;

function keyOf(model: ModelConfig, env: Job['env']): string | undefined {
  const { keyVariable } = endpointOf(model);
  return (keyVariable && env[keyVariable]?.trim()) || undefined;
}

function keyFault(model: ModelConfig, env: Job['env']): string | undefined {
  const { keyVariable, isLoopback } = endpointOf(model);
  const key = keyOf(model, env);
  if (key)
    return /^[!-~]+$/.test(key)
      ? undefined
      : `The key in ${keyVariable} holds a space or a character that no key has. Enter it again.`;
  if (!keyVariable) return undefined;
  return [
    `There is no API key. Set ${keyVariable} (in a workflow: a repository secret, passed as \`api-key\` or in \`env\`).`,
    env.OPENAI_API_KEY && 'OPENAI_API_KEY is never used, so that tests cannot spend the production key.',
    isLoopback && 'For a local server that needs none, set `apiKeyEnv: false`.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Refuses a run that lacks a key or a valid price. */
export function requireKeysAndPrices({ suite: { config }, cases, job }: Needs): void {
  const faults = new Set([
    ...modelsInUse(config, cases).flatMap(([, model]) => keyFault(model, job.env) ?? []),
    ...priceNotices(config, cases).flatMap((notice) => (notice.blocksPaidRun ? notice.message : [])),
  ]);
  if (faults.size > 0) throw new Refusal([...faults].map((message) => ({ message })));
}

export function openProviders({ suite: { config }, cases, job }: Needs, budget: Budget): Providers {
  const providers: Providers = {};
  const pacers = new Map<string, Pacer>();
  for (const [role, model] of modelsInUse(config, cases)) {
    const tariff = tariffOf(model, priceOf(model.model, config.prices) as Price);
    const apiKey = keyOf(model, job.env);
    const limited = `${endpointOf(model).url} ${model.model}`;
    const pacer = pacers.get(limited) ?? new Pacer(config.budget.timeoutSeconds * 1000, budget.stopped);
    pacers.set(limited, pacer);
    providers[role] = new Provider({
      role,
      config: model,
      apiKey,
      tariff,
      limits: config.budget,
      budget,
      pacer,
      signal: job.signal,
    });
  }
  return providers;
}
