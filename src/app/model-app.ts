import { asText } from '../json.js';
import type { Message, Model } from '../model/model.js';
import type { Conversation, Opening } from './app.js';

/** The instructions come first and the user's profile after, so that all cases share a prefix. */
export function openingMessages(instructions: string[], { context, history }: Opening): Message[] {
  const messages: Message[] = [];
  const prompt = instructions.filter(Boolean).join('\n\n');
  if (prompt) messages.push({ role: 'system', text: prompt, endsSharedPrefix: true });
  if (context !== undefined) messages.push({ role: 'system', text: `About the user:\n${asText(context)}` });
  return [...messages, ...history.map(({ role, content }) => ({ role, text: content }))];
}

/** An app that is a model and its instructions. */
export function modelConversation(model: Model, instructions: string[], opening: Opening): Conversation {
  const messages = openingMessages(instructions, opening);
  return {
    async answer(turn) {
      messages.push({ role: 'user', text: turn.userMessage });
      const reply = await model.respond({ messages });
      messages.push({ role: 'model', reply });
      for (const text of reply.texts) turn.say(text);
    },
  };
}
