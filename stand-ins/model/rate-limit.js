// Limits on requests and tokens for the stand-in model, with OpenAI's headers.
import { apiError } from './server.js';

/** Each gives what is left, and the time until there is room for `amount` and until all is free. */
const METERS = {
  bucket(limit, windowMs) {
    let [left, at] = [limit, performance.now()];
    return {
      look(now, amount) {
        [left, at] = [Math.min(limit, left + ((now - at) * limit) / windowMs), now];
        return { left, roomMs: ((amount - left) * windowMs) / limit, fullMs: ((limit - left) * windowMs) / limit };
      },
      take: (amount) => (left -= amount),
    };
  },
  window(limit, windowMs) {
    let [left, ends] = [limit, 0];
    return {
      look(now) {
        if (now >= ends) [left, ends] = [limit, now + windowMs];
        return { left, roomMs: ends - now, fullMs: ends - now };
      },
      take: (amount) => (left -= amount),
    };
  },
};

/**
 * `guard(handler)` answers 429 past the limits. A request counts as the larger of its input and its output cap.
 * `style` is `bucket` (a steady refill, as OpenAI's) or `window` (all at once); `silent` sends only retry-after.
 */
export function rateLimit({ requests, tokens, windowMs = 60_000, style = 'bucket', silent = false }) {
  const meters = Object.entries({ requests, tokens })
    .filter(([, limit]) => limit)
    .map(([name, limit]) => ({ name, limit, meter: METERS[style](limit, windowMs) }));
  const counts = { served: 0, throttled: 0 };

  const guard = (handler) => async (request) => {
    const now = performance.now();
    const cost = { requests: 1, tokens: Math.max(request.maxOutputTokens, Math.ceil(request.bytes / 4)) };
    const short = meters
      .map(({ name, meter }) => ({ ...meter.look(now, cost[name]), name }))
      .filter(({ name, left }) => left < cost[name]);
    if (short.length === 0) for (const { name, meter } of meters) meter.take(cost[name]);
    const headers = {};
    for (const { name, limit, meter } of silent ? [] : meters) {
      const { left, fullMs } = meter.look(now, 0);
      headers[`x-ratelimit-limit-${name}`] = limit;
      headers[`x-ratelimit-remaining-${name}`] = Math.floor(left);
      headers[`x-ratelimit-reset-${name}`] = `${Math.ceil(fullMs) / 1000}s`;
    }
    if (short.length > 0) {
      counts.throttled++;
      headers['retry-after-ms'] = Math.ceil(Math.max(...short.map(({ roomMs }) => roomMs)));
      return apiError(429, { code: 'rate_limit_exceeded', message: 'Rate limit reached.', headers });
    }
    counts.served++;
    const answer = await handler(request);
    return { ...(typeof answer === 'string' ? { text: answer } : answer), headers };
  };
  return { guard, counts };
}
