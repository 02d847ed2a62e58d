import { openingMessages } from '../app/model-app.js';
import { openingOf } from '../dialog/play-dialog.js';
import { judgeRequest } from '../judge/prompt.js';
import type { ModelRequest } from '../model/model.js';
import { type PriceNotice, priceNotice, priceOf, tariffOf } from '../model/prices.js';
import { prepare } from '../model/request-bound.js';
import type { SuiteFacts } from '../records/report.js';
import type { Event } from '../records/transcript.js';
import type { Redacted } from '../redact/redactor.js';
import { endpointOf, modelsOf, type Role } from '../suite/endpoint.js';
import type { Config, ModelConfig } from '../suite/schema/config.js';
import type { Case, Question, Suite } from '../suite/suite.js';

export interface Planned {
  item: Case;
  repetitions: number;
}

/** The models that these cases need: a judge that no case asks needs neither key nor price. */
export function modelsInUse(config: Config, cases: readonly Planned[]): [Role, ModelConfig][] {
  return modelsOf(config).filter(([role]) => role === 'app' || cases.some(({ item }) => item.question));
}

export function priceNotices(config: Config, cases: readonly Planned[], today: string): PriceNotice[] {
  const ids = new Set(modelsInUse(config, cases).map(([, { model }]) => model));
  return [...ids].flatMap((model) => priceNotice(model, config.prices, today) ?? []);
}

/** The worst case of a request whose known part is `request`, and that carries `unknownTokens` more. */
function worstUsd(config: Config, model: ModelConfig | undefined) {
  const price = model && priceOf(model.model, config.prices);
  if (!model || !price) return () => Number.POSITIVE_INFINITY;
  const tariff = tariffOf(model, price);
  const settings = {
    config: model,
    maxOutputTokens: config.budget.maxOutputTokens,
    isOpenAI: endpointOf(model).isOpenAI,
  };
  return (request: ModelRequest, unknownTokens: number) => {
    const { worst } = prepare(request, settings);
    return tariff({ ...worst, inputTokens: worst.inputTokens + unknownTokens });
  };
}

export function leastRequests(cases: readonly Planned[]): number {
  return cases.reduce(
    (sum, { item, repetitions }) => sum + repetitions * (item.script.steps.length + (item.question ? 1 : 0)),
    0,
  );
}

/** What the run costs if every reply uses its whole output cap, and never more than the budget. */
export function mostUsd({ config, instructions }: Suite, cases: readonly Planned[]): number {
  const [app, judge] = [worstUsd(config, config.app), worstUsd(config, config.judge)];
  const { maxOutputTokens, maxUsd, maxRetries } = config.budget;
  let total = 0;
  let dearest = 0;
  for (const { item, repetitions } of cases) {
    const messages = openingMessages([...instructions.values()], openingOf(item.script));
    const costs = item.script.steps.map(({ user }, earlierReplies) => {
      messages.push({ role: 'user', text: user });
      return app({ messages }, earlierReplies * maxOutputTokens);
    });
    if (item.question) {
      const request = judgeRequest(item.question as Redacted<Question>, [] as Event[] as Redacted<Event[]>);
      costs.push(judge(request, Buffer.byteLength(JSON.stringify(item.script)) + costs.length * maxOutputTokens));
    }
    total += repetitions * costs.reduce((sum, cost) => sum + cost, 0);
    dearest = Math.max(dearest, ...costs);
    if (total >= maxUsd) return maxUsd;
  }
  return Math.min(maxUsd, total + maxRetries * dearest);
}

export function planOf(suite: Suite, cases: readonly Planned[]): SuiteFacts['plan'] {
  const trials = cases.reduce((sum, { repetitions }) => sum + repetitions, 0);
  return { cases: cases.length, trials, leastRequests: leastRequests(cases), mostUsd: mostUsd(suite, cases) };
}
