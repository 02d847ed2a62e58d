import type { Conversation, Opening } from '../app/app.js';
import { Misbehaviour } from '../errors.js';
import type { Event } from '../records/transcript.js';
import type { Script } from '../suite/suite.js';

export function openingOf({ context, previousMessages }: Script): Opening {
  const history = previousMessages.map((message) =>
    typeof message === 'string' ? { role: 'user' as const, content: message } : message,
  );
  return { context, history };
}

/** Plays the turns in order. What happened is in `events` even if it throws. */
export async function playDialog(script: Script, open: (opening: Opening) => Conversation, events: Event[]) {
  const opening = openingOf(script);
  if (opening.context !== undefined) events.push({ type: 'context', turn: 0, value: opening.context });
  for (const { role, content } of opening.history) events.push({ type: role, turn: 0, text: content });
  const conversation = open(opening);
  for (const [index, { user }] of script.steps.entries()) {
    const turn = index + 1;
    events.push({ type: 'user', turn, text: user });
    const say = (text: string) => text.trim() && events.push({ type: 'assistant', turn, text });
    await conversation.answer({ number: turn, userMessage: user, say });
    if (events.at(-1)?.type !== 'assistant') throw new Misbehaviour('reply', 'Expected a reply, and it was empty.');
  }
}
