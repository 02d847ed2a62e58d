import type { ToolSpec } from '../records/contract.js';

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

export interface ModelReply {
  /** Each visible message, commentary included. */
  texts: string[];
  calls: ToolCall[];
  /** The text is the provider's refusal message. */
  refused: boolean;
  /** The reply in the API's own form, to be sent back unchanged. */
  items: unknown[];
  outputTokens: number;
}

export type Message =
  | {
      role: 'system' | 'user' | 'assistant';
      text: string;
      /** Ends the part that many requests have in common, which the provider may cache. */
      endsSharedPrefix?: boolean;
    }
  | { role: 'model'; reply: ModelReply }
  | { role: 'tool'; callId: string; text: string };

export interface ModelRequest {
  messages: Message[];
  tools?: ToolSpec[];
  /** Asks for a reply in this JSON Schema. Such a request is never continued. */
  format?: { name: string; schema: Record<string, unknown> };
}

export interface Model {
  /** Throws unless the reply is whole. */
  respond(request: ModelRequest): Promise<ModelReply>;
}
