import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpReply } from '../http.js';
import { isRecord, parseJson } from '../json.js';
import type { RequestRecord } from '../records/trial.js';
import { endpointOf } from '../suite/endpoint.js';
import type { BudgetConfig, ModelConfig } from '../suite/schema/config.js';
import { withDeadline } from '../time-limit.js';
import type { Budget, Reservation } from './budget.js';
import { connect, type Post } from './client.js';
import { type Failure, httpFailure, networkFailure, providerError, TRY_LATER } from './failure.js';
import type { Model, ModelReply, ModelRequest } from './model.js';
import { type Pacer, retryAfterMs } from './pacer.js';
import type { Tariff } from './prices.js';
import { type Prepared, prepare, wireOf } from './request-bound.js';
import { CUT_OFF, type WireSettings } from './wire.js';

const RETRY_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

export interface ProviderOptions {
  role: RequestRecord['role'];
  config: ModelConfig;
  apiKey: string | undefined;
  tariff: Tariff;
  limits: BudgetConfig;
  budget: Budget;
  /** Shared by all who use the same model, as its rate limit is. */
  pacer: Pacer;
  signal: AbortSignal;
}

/** A paid model. Every request is reserved before it is sent, and recorded after. */
export class Provider {
  standIn = false;
  readonly #options: ProviderOptions;
  readonly #settings: WireSettings;
  readonly #post: Post;
  readonly #label: string;

  constructor(options: ProviderOptions) {
    const { role, config, apiKey, limits } = options;
    const { url, isOpenAI } = endpointOf(config);
    this.#options = options;
    this.#settings = { config, maxOutputTokens: limits.maxOutputTokens, isOpenAI };
    this.#post = connect(url, apiKey);
    this.#label = `The ${role} model (${config.model})`;
  }

  /** The model for one trial, whose requests are added to `log`. */
  model(log: RequestRecord[]): Model {
    return { respond: (request) => this.#respond(request, log) };
  }

  async #respond(request: ModelRequest, log: RequestRecord[]): Promise<ModelReply> {
    const { budget, pacer, signal, tariff } = this.#options;
    const prepared = prepare(request, this.#settings);
    for (let retries = 0; ; ) {
      const ticket = await pacer.admit(prepared.limitTokens);
      const reservation = await budget.reserve(tariff(prepared.worst));
      const { http, failure } = await this.#send(prepared);
      const mayWait = ticket.end(http?.headers, failure?.kind === 'throttled');
      const record = this.#record(http);
      const outcome = http && !failure ? this.#read(http, prepared, reservation, record) : (failure as Failure);
      if (!('kind' in outcome)) {
        log.push(record);
        if ('fault' in outcome) throw new Error(outcome.fault);
        return outcome;
      }

      const message = `${this.#label} ${outcome.message}`;
      const again = mayWait || (['unknown', 'unreachable'].includes(outcome.kind) && budget.takeRetry());
      // Before the reservation closes, which would admit the next request.
      if (!again && outcome.kind !== 'rejected')
        budget.stop(message, `${this.#label} failed in another trial, which stopped the run.`);
      if (outcome.kind === 'unknown') {
        reservation.keep();
        record.usd = tariff(prepared.worst);
      } else reservation.release({ counts: outcome.kind !== 'throttled' });
      if (outcome.kind !== 'throttled') log.push(record);
      if (signal.aborted) throw signal.reason;
      if (!again) throw new Error(message);
      if (mayWait) continue;
      const pauseMs = retryAfterMs(http?.headers) ?? RETRY_PAUSE_MS * 2 ** retries++;
      // An interruption ends the pause, and the next round refuses.
      await sleep(Math.min(pauseMs, LONGEST_PAUSE_MS), undefined, { signal: budget.stopped }).catch(() => {});
    }
  }

  async #send({ body }: Prepared): Promise<{ http?: HttpReply; failure?: Failure }> {
    const { config, limits, signal } = this.#options;
    try {
      const http = await withDeadline('the request', { timeoutSeconds: limits.timeoutSeconds, signal }, (deadline) =>
        this.#post(wireOf(this.#settings).path, body, deadline),
      );
      this.standIn ||= http.headers['x-golden-eval-stand-in'] === 'true';
      return { http, failure: http.status < 300 ? undefined : httpFailure(http, endpointOf(config).keyVariable) };
    } catch (error) {
      return { failure: networkFailure(error) };
    }
  }

  #record(http: HttpReply | undefined): RequestRecord {
    const { role, config } = this.#options;
    return { role, requestId: http?.headers['x-request-id'] ?? null, model: config.model, usage: null, usd: 0 };
  }

  /** Settles the reservation, unless it gives a failure. */
  #read(
    http: HttpReply,
    { worst }: Prepared,
    reservation: Reservation,
    record: RequestRecord,
  ): ModelReply | Failure | { fault: string } {
    const { budget, tariff } = this.#options;
    const wire = wireOf(this.#settings);
    const body = parseJson(http.body);
    const usage = wire.readUsage(body);
    const reading = wire.readReply(body);
    const error = isRecord(body) && body.error ? providerError(http.body)?.message : undefined;
    const unreadable = error
      ? `answered HTTP 200 with an error (${error}). ${TRY_LATER}`
      : `answered with something that is not a model's reply (${http.body.trim()}). Check \`baseUrl\` and \`api\`.`;
    const reserved = tariff(worst);
    // No request is free of input, so a gateway that reports none would switch the ceiling off.
    if (!usage || (usage.inputTokens === 0 && reserved > 0)) {
      const noUsage = 'did not report its token usage, so the cost is unknown. Use an endpoint that reports it.';
      return { kind: 'unknown', message: reading && !error ? noUsage : unreadable };
    }

    Object.assign(record, { usage, usd: tariff(usage) });
    const tier = isRecord(body) && this.#settings.isOpenAI ? (body.service_tier ?? 'default') : 'default';
    const excess =
      record.usd > reserved || usage.inputTokens + usage.outputTokens > worst.inputTokens + worst.outputTokens
        ? `reported ${usage.inputTokens} input and ${usage.outputTokens} output tokens, more than was reserved. ` +
          'Check that the server honours the output cap (`capParam`).'
        : tier !== 'default' &&
          `billed the service tier "${tier}", whose price is unknown. Check the project's settings.`;
    if (excess) budget.stop(`${this.#label} ${excess}`);
    reservation.settle(usage, record.usd);

    const fault = (message: string) => ({ fault: `${this.#label} ${message}` });
    if (excess) return fault(excess);
    if (error || !reading) return fault(unreadable);
    // Some servers call a reply complete although the cap cut it off.
    if (reading.incomplete === CUT_OFF || usage.outputTokens >= worst.outputTokens) {
      return fault(`was cut off at ${worst.outputTokens} tokens, reasoning included. Raise budget.maxOutputTokens.`);
    }
    if (reading.incomplete) {
      return fault(`gave an incomplete reply (${reading.incomplete}). Check the case against the provider's limits.`);
    }
    return { ...reading.reply, outputTokens: usage.outputTokens };
  }
}
