/** After this many failed sends in a row, requests go one at a time. */
const FAILURES_TO_OPEN = 5;
/** If this many of those fail too, the endpoint is down. */
const PROBES = 5;
const FIRST_PAUSE_MS = 500;

/** Call once, when the send has ended. Gives whether the endpoint is down. */
export type EndSend = (outcome: 'answered' | 'failed' | 'not sent', retryAfterMs?: number) => boolean;

/**
 * Tells an outage from faults of single requests. Each failed send keeps its reservation, so retrying
 * every open request through an outage would use up the budget.
 */
export class CircuitBreaker {
  readonly #waiting: { admit(end: EndSend): void; refuse(reason: unknown): void }[] = [];
  readonly #stopped: AbortSignal;
  #inFlight = 0;
  #failures = 0;
  #failedProbes = 0;
  #hasAnswered = false;
  #pause: NodeJS.Timeout | undefined;

  constructor(stopped: AbortSignal) {
    this.#stopped = stopped;
    stopped.addEventListener('abort', () => this.#resume());
  }

  admit(): Promise<EndSend> {
    return new Promise((admit, refuse) => {
      this.#waiting.push({ admit, refuse });
      this.#admitWaiting();
    });
  }

  #resume(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#admitWaiting();
  }

  #admitWaiting(): void {
    if (this.#stopped.aborted) for (const { refuse } of this.#waiting.splice(0)) refuse(this.#stopped.reason);
    const isProbe = this.#failures >= FAILURES_TO_OPEN;
    // Faults come back sooner than replies, so a probe waits for the requests under way.
    if (isProbe && (this.#inFlight > 0 || this.#pause)) return;
    for (const { admit } of this.#waiting.splice(0, isProbe ? 1 : this.#waiting.length)) {
      this.#inFlight++;
      admit((outcome, retryAfterMs) => this.#end(isProbe, outcome, retryAfterMs));
    }
  }

  #end(isProbe: boolean, ...[outcome, retryAfterMs]: Parameters<EndSend>): boolean {
    this.#inFlight--;
    if (outcome === 'answered') {
      [this.#failures, this.#failedProbes, this.#hasAnswered] = [0, 0, true];
      this.#resume();
      return false;
    }
    if (outcome === 'failed') {
      this.#failures++;
      if (isProbe && ++this.#failedProbes >= PROBES) return true;
      // One that has never answered is more likely a wrong address, which is not worth waiting for.
      if (this.#failures >= FAILURES_TO_OPEN && this.#hasAnswered)
        this.#pause ??= setTimeout(() => this.#resume(), retryAfterMs ?? FIRST_PAUSE_MS * 2 ** this.#failedProbes);
    }
    this.#admitWaiting();
    return false;
  }
}
