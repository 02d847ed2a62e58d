import type { Shard } from '../records/report.js';
import type { BudgetConfig } from './schema/config.js';

export const SHARD_FORM = 'I/N with I from 1 to N, such as 2/4';

export function parseShard(text: string): Shard | undefined {
  const [index = 0, count = 0] = /^(\d{1,4}) ?\/ ?(\d{1,4})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : undefined;
}

export const shardName = ({ index, count }: Shard) => `${index}/${count}`;

/** Dealt out like cards, so that neighbours, which tend to be alike in length, go to different shards. */
export function shareOf<T>(cases: T[], shard: Shard | undefined): T[] {
  return shard ? cases.filter((_, position) => position % shard.count === shard.index - 1) : cases;
}

/** The shards' caps add up to the run's. */
export function capsOf(budget: BudgetConfig, shard: Shard | undefined): BudgetConfig {
  if (!shard) return budget;
  const { index, count } = shard;
  const whole = (cap: number) => Math.floor(cap / count) + (index <= cap % count ? 1 : 0);
  const { maxUsd, maxRequests, maxRetries } = budget;
  return {
    ...budget,
    maxUsd: maxUsd / count,
    maxRequests: maxRequests && whole(maxRequests),
    maxRetries: maxRetries && whole(maxRetries),
  };
}
