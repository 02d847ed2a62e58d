import type { ToolResult } from '../records/transcript.js';
import type { Toolbox } from '../tools/toolbox.js';

export interface ChatMessage {
  role: 'user' | 'assistant';
  content: string;
}

/** What an app knows when a dialog opens. */
export interface Opening {
  context?: string | Record<string, unknown>;
  history: ChatMessage[];
}

/** One turn, and what an app can do in it. */
export interface Turn {
  number: number;
  userMessage: string;
  /** All that was said before, earlier messages included. */
  history: ChatMessage[];
  /** Shows text to the user. */
  say(text: string): void;
  /** Has a tool called, and gives what the model may read of its result. */
  call(name: string, args: unknown): Promise<string>;
  /** Records a call that the app made by itself. */
  report(name: string, args: unknown, result: ToolResult | undefined): void;
}

/** One dialog with the app under test. */
export interface Conversation {
  answer(turn: Turn): Promise<void>;
  /** For an app that makes its own calls: why those that it has reported cannot be relied on. */
  whyCallsUnknown?(): string | undefined;
}

/** The app as one trial has it, fresh and its own. */
export interface Stage {
  toolbox?: Toolbox;
  open(opening: Opening): Conversation;
  /** Calls a set-up or state module. */
  callModule(path: string, args: unknown): Promise<unknown>;
  readStateFile(): unknown;
  close(): Promise<void>;
}
