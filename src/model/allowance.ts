/** The provider saw a request a little later than it was sent, and may see the next one sooner. */
const TRANSIT_MS = 50;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, '': 1000 };

/** `6m0s`, `20ms`, or plain seconds. */
export function durationMs(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|)/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** Where an allowance stood when a request was sent. */
export interface Mark {
  at: number;
  spent: number;
}

/** One of a provider's rate limits, as its newest headers gave it, less what was sent since. */
export class Allowance {
  readonly #name: string;
  #spent = 0;
  #known: (Mark & { limit: number; remaining: number; fullAt: number }) | undefined;

  constructor(name: 'requests' | 'tokens' | 'project-tokens') {
    this.#name = name;
  }

  get isKnown(): boolean {
    return this.#known !== undefined;
  }

  spend(amount: number, now: number): Mark {
    this.#spent += amount;
    return { at: now, spent: this.#spent };
  }

  /** The headers describe the moment their request arrived, so those of an older request are stale. */
  observe(headers: Record<string, string>, mark: Mark): void {
    const [limit = 0, remaining = 0] = ['limit', 'remaining'].map((what) =>
      Number(headers[`x-ratelimit-${what}-${this.#name}`]),
    );
    if (!(limit > 0 && remaining >= 0) || mark.spent <= (this.#known?.spent ?? 0)) return;
    const reset = headers[`x-ratelimit-reset-${this.#name}`];
    const untilFull = reset ? durationMs(reset) : (1 - remaining / limit) * 60_000;
    this.#known = { ...mark, limit, remaining, fullAt: mark.at + untilFull };
  }

  /** How long until this much may be sent. Most limits refill steadily; some only at their reset. */
  waitMs(amount: number, now: number, refillsSteadily: boolean, spareRequests = 0): number {
    if (!this.#known) return 0;
    const { at, spent, limit, remaining, fullAt } = this.#known;
    const sentSince = this.#spent - spent;
    const missing = Math.min(amount + Math.min(amount * spareRequests, limit / 4), limit) + sentSince - remaining;
    if (missing <= 0) return 0;
    // Nothing more is known until one of the requests under way answers.
    if (sentSince > 0 && (!refillsSteadily || missing > limit - remaining)) return Number.POSITIVE_INFINITY;
    const share = refillsSteadily ? Math.min(1, missing / (limit - remaining)) : 1;
    return Math.max(0, at + TRANSIT_MS + share * (fullAt - at) - now);
  }
}
