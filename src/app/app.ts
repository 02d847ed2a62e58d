export interface EarlierMessage {
  role: 'user' | 'assistant';
  content: string;
}

/** What an app knows when a dialog opens. */
export interface Opening {
  context?: string | Record<string, unknown>;
  history: EarlierMessage[];
}

/** The user's side of one turn. */
export interface Turn {
  number: number;
  userMessage: string;
  /** Shows text to the user. */
  say(text: string): void;
}

/** One dialog with the app under test. */
export interface Conversation {
  answer(turn: Turn): Promise<void>;
}
