import type { Tokens } from '../records/dialog.js';
import { chatApi } from './chat-api.js';
import type { ModelRequest } from './model.js';
import { responsesApi } from './responses-api.js';
import type { Wire, WireSettings } from './wire.js';

/** For the framing and tool preambles that a provider adds out of sight. */
const HIDDEN_TOKENS = 1024;

export const wireOf = ({ config }: WireSettings): Wire => (config.api === 'chat' ? chatApi : responsesApi);

export interface BoundedRequest {
  body: object;
  /** The body as it is measured and sent. */
  json: string;
  /** What a provider's rate limit counts: a guess at the input, and the whole output cap. */
  limitTokens: number;
  worst: Pick<Tokens, 'inputTokens' | 'outputTokens'>;
}

/** The body to send and the most it can be billed for. No token is shorter than a byte. */
export function boundRequest(request: ModelRequest, settings: WireSettings): BoundedRequest {
  const body = wireOf(settings).body(request, settings);
  // Replayed reasoning is billed by its tokens, of which its encrypted form says nothing.
  const replayed = request.messages.reduce(
    (sum, item) => sum + (item.role === 'model' ? item.reply.outputTokens : 0),
    0,
  );
  const json = JSON.stringify(body);
  const bytes = Buffer.byteLength(json);
  const inputTokens = bytes + HIDDEN_TOKENS + replayed;
  return {
    body,
    json,
    limitTokens: Math.ceil(bytes / 4) + settings.maxOutputTokens,
    worst: { inputTokens, outputTokens: settings.maxOutputTokens },
  };
}
