const PAUSE_MS = 5 * 60_000;

/**
 * Limits the wait for one of GitHub's services. The toolkit cannot be told to stop: it retries a 5xx
 * for half a minute (cache) or two (artifacts), and a silent server for longer, in every call.
 */
export class ServiceTimeout {
  readonly #seconds: number;
  #pausedUntil = 0;

  /** Less than the toolkit's own retries take, or an outage would never be noticed. */
  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** A service that has just used up its time is not asked again, so an outage costs one wait. */
  wait<T>(call: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error(`GitHub gave no result within ${this.#seconds} s`));
      if (performance.now() < this.#pausedUntil) return giveUp();
      const timer = setTimeout(() => {
        this.#pausedUntil = performance.now() + PAUSE_MS;
        giveUp();
      }, this.#seconds * 1000);
      call()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }
}

/** A cancelled job has seconds left to write its summary. */
export function unlessCancelled<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Error('The job was cancelled.'));
    if (signal.aborted) return stop();
    signal.addEventListener('abort', stop);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', stop));
  });
}
