import type { HttpReply } from '../http.js';
import { isRecord, parseJson } from '../json.js';
import type { Tokens } from '../records/dialog.js';
import { type Failure, providerError, TRY_LATER } from './failure.js';
import type { ModelReply } from './model.js';
import type { Tariff } from './prices.js';
import { type BoundedRequest, wireOf } from './request-bound.js';
import { CUT_OFF, type WireSettings } from './wire.js';

/** What came of one send. With `usage` it is settled by that, whatever the failure. */
export type SendResult = { usage?: Tokens } & ({ reply: ModelReply } | { failure: Failure });

/** Reads a reply whose HTTP status says that it went well. */
export function readModelReply(
  http: HttpReply,
  { worst }: BoundedRequest,
  settings: WireSettings,
  tariff: Tariff,
): SendResult {
  const wire = wireOf(settings);
  const body = parseJson(http.body);
  const reported = wire.readUsage(body);
  // No request is free of input, so a gateway that reports none would switch the ceiling off.
  const usage = reported?.inputTokens === 0 && tariff(worst) > 0 ? undefined : reported;
  const fail = (kind: Failure['kind'], message: string) => ({ usage, failure: { kind, message } });

  const total = (tokens: typeof worst) => tokens.inputTokens + tokens.outputTokens;
  if (usage && (tariff(usage) > tariff(worst) || total(usage) > total(worst))) {
    return fail(
      'refused',
      `reported ${usage.inputTokens} input and ${usage.outputTokens} output tokens, more than was reserved. ` +
        'Check that the server honours the output cap (`capParam`).',
    );
  }
  const tier = (usage && settings.isOpenAI && isRecord(body) && body.service_tier) || 'default';
  if (tier !== 'default')
    return fail('refused', `billed the service tier "${tier}", whose price is unknown. Check the project's settings.`);

  const error = isRecord(body) && body.error ? providerError(http.body)?.message : undefined;
  if (error) return fail('temporary', `answered HTTP 200 with an error (${error}). ${TRY_LATER}`);
  const reading = wire.readReply(body);
  if (!reading) {
    const advice = 'Check `baseUrl` and `api`.';
    return fail('temporary', `answered with something that is not a model's reply (${http.body.trim()}). ${advice}`);
  }
  if (!usage)
    return fail(
      'temporary',
      'did not report its token usage, so the cost is unknown. Use an endpoint that reports it.',
    );
  // Some servers call a reply complete although the cap cut it off.
  if (reading.incomplete === CUT_OFF || usage.outputTokens >= worst.outputTokens)
    return fail(
      'rejected',
      `was cut off at ${worst.outputTokens} tokens, reasoning included. Raise budget.maxOutputTokens.`,
    );
  if (reading.incomplete)
    return fail(
      'rejected',
      `gave an incomplete reply (${reading.incomplete}). Check the case against the provider's limits.`,
    );
  return { usage, reply: { ...reading.reply, outputTokens: usage.outputTokens } };
}
