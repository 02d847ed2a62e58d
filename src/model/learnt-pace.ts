const FIRST_GAP_MS = { least: 20, most: 250 };
/** The pace starts this much below the measured rate. */
const GAP_MARGIN = 1.05;
/** After this many requests the gap is a third of what it was. The less was measured, the sooner. */
const SPEED_UP_REQUESTS = { unmeasured: 5, least: 20, perServed: 2, most: 50 };
/** A measurement has lost two thirds of its weight after this many further requests. */
const WEIGHT_DECAY_REQUESTS = 60;
/** The share of a gap that stays between requests which make up for lost time. */
const MIN_GAP_SHARE = 0.7;
/** Nothing served for this long may be an outage. */
const OUTAGE_MS = 750;
/** A server that refuses at any pace would otherwise be asked ever more slowly. */
const MAX_GAP_IN_PAUSES = 8;

/**
 * The pace for a server that names no limits. At each refusal nothing of the limit is left, so what it served
 * between two gives the rate. That rate is only a share, and others who draw on the limit may stop at any time:
 * so the pace rises, first slowly and then fast, until the next refusal.
 */
export class LearntPace {
  #measured = { served: 0, ms: 0 };
  #servedSince = 0;
  #resumedAt: number | undefined;
  #longestPauseMs = 0;
  #gapMs = 0;
  #speedUpRequests = SPEED_UP_REQUESTS.least;
  /** Counted from the refusal, since the limit also refills during a pause. */
  #scheduledAt = 0;
  #earliestAt = 0;

  waitMs(now: number): number {
    return Math.max(this.#scheduledAt, this.#earliestAt) - now;
  }

  countSent(now: number): void {
    const gapMs = this.#gapMs * Math.exp(-((++this.#servedSince / this.#speedUpRequests) ** 2));
    this.#scheduledAt += gapMs;
    this.#earliestAt = now + gapMs * MIN_GAP_SHARE;
  }

  /** A request counts as served from when it is sent, since a refusal comes much sooner than a reply. */
  countRefused(): void {
    if (this.#servedSince > 0) this.#servedSince--;
    else this.#measured.served = Math.max(0, this.#measured.served - 1);
  }

  /** `roundTripMs` is how long the refusal took to come. */
  measure(now: number, pauseMs: number, roundTripMs: number): void {
    this.#longestPauseMs = Math.max(this.#longestPauseMs, pauseMs);
    // An outage is no rate. If it is a limit after all, this time counts with the next request that is served.
    if (this.#servedSince === 0 && now + pauseMs - (this.#resumedAt ?? Number.POSITIVE_INFINITY) > OUTAGE_MS) {
      if (this.#measured.served === 0) this.#speedUpRequests = SPEED_UP_REQUESTS.unmeasured;
      this.#scheduledAt = now + this.#gapMs;
      return;
    }
    // One refusal measures nothing. The next should stop the requests before several are under way.
    if (this.#resumedAt === undefined)
      this.#gapMs = Math.min(Math.max(2 * roundTripMs, FIRST_GAP_MS.least), FIRST_GAP_MS.most);
    else {
      const weight = Math.exp(-this.#servedSince / WEIGHT_DECAY_REQUESTS);
      const served = this.#measured.served * weight + this.#servedSince;
      const ms = this.#measured.ms * weight + now + pauseMs - this.#resumedAt;
      this.#measured = { served, ms };
      this.#gapMs = Math.min((GAP_MARGIN * ms) / Math.max(1, served), MAX_GAP_IN_PAUSES * this.#longestPauseMs);
    }
    this.#speedUpRequests = Math.min(
      SPEED_UP_REQUESTS.most,
      SPEED_UP_REQUESTS.least + SPEED_UP_REQUESTS.perServed * this.#measured.served,
    );
    this.#servedSince = 0;
    this.#resumedAt = now + pauseMs;
    this.#scheduledAt = now + this.#gapMs;
  }
}
