import { isRecord } from '../json.js';
import { PLACEHOLDER } from '../redact/mask.js';
import type { Redactor } from '../redact/redactor.js';
import { type Conversion, type Draft, isEmpty, isText, listOf, unreadable, withoutEmpty } from './draft.js';

const LIST_KEYS = ['messages', 'conversation', 'conversations', 'input'];
const QUESTION_KEYS = ['prompt', 'input', 'question', 'user', 'query'];
const ANSWER_KEYS = ['response', 'completion', 'output', 'answer', 'assistant'];
const THREAD_KEY = /^(conversation|session|thread|chat)_?id$/i;
const ROLES = new Map(
  Object.entries({
    user: 'user',
    human: 'user',
    assistant: 'assistant',
    gpt: 'assistant',
    ai: 'assistant',
    bot: 'assistant',
  }),
);

const isMessage = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && isText(value.role ?? value.from);

/** A dialog's messages, and what else its line holds. */
function dialogIn(line: unknown): { messages: unknown[]; rest: Record<string, unknown> } | undefined {
  if (Array.isArray(line)) return line.some(isMessage) ? { messages: line, rest: {} } : undefined;
  if (!isRecord(line)) return undefined;
  const without = (...keys: unknown[]) =>
    Object.fromEntries(Object.entries(line).filter(([key]) => !keys.includes(key)));
  const list = LIST_KEYS.find((key) => listOf(line[key]).some(isMessage));
  if (list) return { messages: listOf(line[list]), rest: without(list) };
  const [question, answer] = [QUESTION_KEYS, ANSWER_KEYS].map((keys) => keys.find((key) => isText(line[key])));
  if (!question) return undefined;
  const reply = answer ? [{ role: 'assistant', content: line[answer] }] : [];
  return { messages: [{ role: 'user', content: line[question] }, ...reply], rest: without(question, answer) };
}

export const isChatLine = (line: unknown) => isMessage(line) || dialogIn(line) !== undefined;

/** Lines that are one message each are gathered by their conversation's id. */
function gather(lines: unknown[]): unknown[] {
  const threads = new Map<unknown, unknown[]>();
  return lines.flatMap((line) => {
    if (!isMessage(line)) return [line];
    const id = Object.entries(line).find(([key]) => THREAD_KEY.test(key))?.[1];
    const thread = threads.get(id);
    if (thread) {
      thread.push(line);
      return [];
    }
    threads.set(id, [line]);
    return [threads.get(id)];
  });
}

/** What a case can say of a message, and whether that is all of it. */
function spoken(message: unknown): { role: string; content: string; isWhole: boolean } | undefined {
  if (!isMessage(message)) return undefined;
  const role = ROLES.get(String(message.role ?? message.from).toLowerCase());
  const parts = listOf(message.content ?? message.value ?? message.text);
  const texts = parts.map((part) => (isRecord(part) ? part.text : part)).filter(isText);
  if (!role || texts.length === 0) return undefined;
  const isWhole = texts.length === parts.length && Object.keys(withoutEmpty(message)).length === 2;
  return { role, content: texts.join('\n'), isWhole };
}

/** The last user message is played, after the chat as it was. A logged reply is no proof of a good one. */
function draftOf(line: unknown, index: number): Draft {
  const { messages = [], rest } = dialogIn(line) ?? {};
  const said = messages.map(spoken);
  const last = said.findLastIndex((message) => message?.role === 'user');
  if (last < 0) return unreadable(line);
  const played = said.slice(0, last + 1).flatMap((message) => message ?? []);
  const lost = messages.slice(0, last + 1).filter((_, index) => !said[index]?.isWhole);
  const tasks = [
    {
      task: 'Say in `expectedBehavior` what a good reply is, and remove personal data.',
      original: withoutEmpty({ loggedReply: messages.slice(last + 1), ...rest }),
    },
    !isEmpty(lost) && {
      task: "Only the user's and the assistant's text was taken from these messages. Add what else the case needs.",
      original: lost,
    },
    played.some(({ content }) => content.search(PLACEHOLDER) >= 0) && {
      task: 'The input holds masked values. Put made-up ones in their place.',
    },
  ];
  return {
    // Not from the message, whose personal data would stay in the id once the message is cleaned.
    name: `chat-${index + 1}`,
    tags: ['chat-log'],
    previousMessages: played.slice(0, -1).map(({ role, content }) => ({ role, content })),
    messages: played.slice(-1).map(({ content }) => content),
    todo: tasks.flatMap((task) => task || []),
  };
}

export function fromChatLog(lines: unknown[], redactor: Redactor): Conversion {
  // Under `value` the redactor takes every key as foreign data, also one that our own records use, such as `id`.
  const drafts = gather(lines).map((dialog, index) => draftOf(redactor.record({ value: dialog }).value, index));
  return { source: 'a chat log', drafts, todo: [] };
}
