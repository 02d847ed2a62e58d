import * as z from 'zod';
import type { Tokens } from '../records/dialog.js';
import type { ModelConfig } from '../suite/schema/config.js';
import type { ModelReply, ModelRequest } from './model.js';

export interface WireSettings {
  config: ModelConfig;
  maxOutputTokens: number;
  /** Other servers answer 400 to fields that only OpenAI knows. */
  isOpenAI: boolean;
}

export interface Reading {
  reply: Omit<ModelReply, 'outputTokens'>;
  /** Why the reply is not whole, in the provider's words. */
  incomplete?: string;
}

/** One of the two APIs. The readers give undefined for a body that is not of it. */
export interface Wire {
  body(request: ModelRequest, settings: WireSettings): Record<string, unknown>;
  readUsage(body: unknown): Tokens | undefined;
  readReply(body: unknown): Reading | undefined;
}

export const CUT_OFF = 'max_output_tokens';
export const CACHE_BREAKPOINT = { prompt_cache_breakpoint: { mode: 'explicit' } };

export const tokenCount = z.int().min(0);
export const cacheDetails = z.object({ cached_tokens: tokenCount.nullish() }).nullish().catch(undefined);

/** Some providers bill thinking that only the total shows. */
export function billedTokens(
  input: number,
  output: number,
  total: number | null | undefined,
  cached: number | null | undefined,
): Tokens {
  return { inputTokens: input, cachedTokens: cached ?? 0, outputTokens: Math.max(output, (total ?? 0) - input) };
}

/** Breakpoints came with GPT-5.6. */
export function takesBreakpoints({ config, isOpenAI }: WireSettings): boolean {
  return isOpenAI && Number(/^gpt-(\d+(\.\d)?)/.exec(config.model)?.[1]) >= 5.6;
}

/** What both APIs are always sent. */
export function commonFields(request: ModelRequest, settings: WireSettings): Record<string, unknown> {
  return {
    ...settings.config.params,
    model: settings.config.model,
    store: false,
    ...(settings.isOpenAI && { service_tier: 'default' }),
    // A transcript is judged once, so caching more than the shared prefix would only pay the write fee.
    ...(takesBreakpoints(settings) && request.format && { prompt_cache_options: { mode: 'explicit' } }),
  };
}
