import { Allowance } from './allowance.js';
import { LearntPace } from './learnt-pace.js';

/** Until a first reply tells the limits, requests leave this far apart, so that a refusal can stop the rest. */
const OPENING_GAP_MS = 2;
const FIRST_PAUSE_MS = 250;
/** This many refusals in a row, of requests that the headers had room for, show that the limit does not refill steadily. */
const UNEXPECTED_REFUSALS = 2;

export interface Ticket {
  /** Call once. For a throttled request it tells whether to send again, or to give up. */
  end(headers: Record<string, string> | undefined, throttled: boolean): boolean;
}

interface Waiter {
  tokens: number;
  admit(ticket: Ticket): void;
  refuse(reason: unknown): void;
}

/** In milliseconds, in seconds or as a date. A wait of nothing is no advice. */
export function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const { 'retry-after-ms': ms, 'retry-after': text = '' } = headers;
  const waits = [Number(ms), text.endsWith('GMT') ? Date.parse(text) - Date.now() : Number(text) * 1000];
  return waits.find((wait) => wait > 0);
}

/** Keeps the requests to one model under its provider's rate limits. */
export class Pacer {
  readonly #allowances = [new Allowance('requests'), new Allowance('tokens'), new Allowance('project-tokens')];
  readonly #learnt = new LearntPace();
  readonly #waiting: Waiter[] = [];
  readonly #maxWaitMs: number;
  readonly #stopped: AbortSignal;
  #timer: NodeJS.Timeout | undefined;
  #inFlight = 0;
  #notBefore = 0;
  #answered = false;
  #lastRefusal = -1;
  #refusedSince: number | undefined;
  #unexpectedRefusals = 0;
  /** Requests' worth of each limit to leave for others who draw on it, such as other shards. It grows with each refusal. */
  #spareRequests = 0;

  constructor(maxWaitMs: number, stopped: AbortSignal) {
    this.#maxWaitMs = maxWaitMs;
    this.#stopped = stopped;
    stopped.addEventListener('abort', () => this.#admitWaiting());
  }

  admit(tokens: number): Promise<Ticket> {
    return new Promise((admit, refuse) => {
      this.#waiting.push({ tokens, admit, refuse });
      this.#admitWaiting();
    });
  }

  #admitWaiting(): void {
    clearTimeout(this.#timer);
    if (this.#stopped.aborted) for (const waiter of this.#waiting.splice(0)) waiter.refuse(this.#stopped.reason);
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const now = performance.now();
      const wait = Math.max(this.#notBefore - now, this.#learnt.waitMs(now), this.#waitForRoom(next, now));
      if (wait > 0) {
        if (Number.isFinite(wait)) this.#timer = setTimeout(() => this.#admitWaiting(), Math.ceil(wait));
        return;
      }
      this.#waiting.shift();
      next.admit(this.#issue(next.tokens, now));
    }
  }

  /** Where waiting cannot help, one request goes out to get new headers. */
  #waitForRoom({ tokens }: Waiter, now: number): number {
    const steady = this.#unexpectedRefusals < UNEXPECTED_REFUSALS;
    const wait = Math.max(
      ...this.#allowances.map((allowance, index) =>
        allowance.waitMs(index === 0 ? 1 : tokens, now, steady, this.#spareRequests),
      ),
    );
    return wait > this.#maxWaitMs && this.#inFlight === 0 ? 0 : wait;
  }

  #issue(tokens: number, sentAt: number): Ticket {
    const marks = this.#allowances.map((allowance, index) => ({
      allowance,
      mark: allowance.spend(index === 0 ? 1 : tokens, sentAt),
    }));
    const expectedRoom = this.#allowances.some(({ isKnown }) => isKnown);
    this.#inFlight++;
    if (!this.#answered) this.#notBefore = sentAt + OPENING_GAP_MS;
    this.#learnt.countSent(sentAt);
    return {
      end: (headers, throttled) => {
        if (headers) for (const { allowance, mark } of marks) allowance.observe(headers, mark);
        if (!this.#answered) this.#notBefore = 0;
        this.#answered = true;
        const again = throttled && this.#backOff(headers, sentAt, expectedRoom);
        if (!throttled && sentAt > this.#lastRefusal) [this.#refusedSince, this.#unexpectedRefusals] = [undefined, 0];
        this.#inFlight--;
        this.#admitWaiting();
        return again;
      },
    };
  }

  #backOff(headers: Record<string, string> | undefined, sentAt: number, expectedRoom: boolean): boolean {
    const now = performance.now();
    this.#refusedSince ??= now;
    const refusedFor = now - this.#refusedSince;
    const pause = retryAfterMs(headers) ?? refusedFor + FIRST_PAUSE_MS;
    this.#learnt.countRefused();
    // Requests that were already on their way tell nothing new.
    if (sentAt > this.#lastRefusal) {
      // A server that says when to come back needs no guessing.
      if (expectedRoom && !retryAfterMs(headers)) this.#unexpectedRefusals++;
      if (expectedRoom) this.#spareRequests += 2;
      if (!this.#allowances.some(({ isKnown }) => isKnown)) this.#learnt.measure(now, pause, now - sentAt);
      this.#lastRefusal = now;
    }
    this.#notBefore = Math.max(this.#notBefore, now + pause);
    return refusedFor + pause <= this.#maxWaitMs;
  }
}
