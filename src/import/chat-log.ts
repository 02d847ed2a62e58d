import { isRecord } from '../json.js';
import { PLACEHOLDER } from '../redact/placeholder.js';
import type { Redactor } from '../redact/redactor.js';
import { chatIn, groupByConversation, hasRoundedId, isMessage, without } from './chat-lines.js';
import { type Conversion, type Draft, isEmpty, isText, listOf, takeTexts, withoutEmpty } from './draft.js';
import { means } from './field-labels.js';
import { MadeUpValues } from './made-up-values.js';
import { replacePersonalData } from './replace-personal-data.js';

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

/** Keys of ids, times and usage. Any other may hold an input or an expectation. */
const METADATA_KEY =
  /(^|_)(id|at|ms|tokens)$|[a-z](Id|ID|At|Ms|Tokens)$|^(ts|time|timestamp|date|created|model|usage)$/;

const TASKS = {
  leftOut: 'System messages, tool calls and attachments are not played. Add from `x-imported` what a case needs.',
  masked: 'Some inputs hold masked values. Put made-up ones in their place where it matters.',
  noChat: 'These entries have no user message, so no case was made from them.',
  roundedIds:
    'The ids of the chats are numbers that are too long to read exactly. Put them in quotes, and import again.',
};

const KEPT_NOTE =
  'Keys and tokens of a known form are masked. All personal data is kept: read the file before you commit it.';

/** What is taken out of a chat log. */
export interface Privacy {
  redactor: Redactor;
  keepPersonalData?: boolean;
}

interface TextMessage {
  role: string;
  content: string;
  /** All of its content is text. */
  isWhole: boolean;
  rest: Record<string, unknown>;
}

/** The part of a message that a case can hold. */
function textMessageOf(message: unknown): TextMessage | undefined {
  if (!isMessage(message)) return undefined;
  const [roleKey = '', contentKey = ''] = [
    ['role', 'from'],
    ['content', 'value', 'text'],
  ].map((keys) => keys.find((key) => !isEmpty(message[key])));
  const role = ROLES.get(String(message[roleKey]).toLowerCase());
  const parts = listOf(message[contentKey]);
  const texts = parts.map((part) => (isRecord(part) ? part.text : part)).filter(isText);
  if (!role || texts.length === 0) return undefined;
  const rest = withoutEmpty(without(message, roleKey, contentKey));
  return { role, content: texts.join('\n'), isWhole: texts.length === parts.length, rest };
}

function unknownKeyTasks(records: Record<string, unknown>[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(withoutEmpty(record))))]
    .filter((key) => !METADATA_KEY.test(key))
    .map((key) => `"${key}" has no equivalent. If it is an input or an expectation, add it to the cases.`);
}

/** The last user message is played, after the chat as it was. Undefined if there is none. */
function draftOf(line: unknown): Draft | undefined {
  const { messages = [], rest: beside = {} } = chatIn(line) ?? {};
  const said = messages.map(textMessageOf);
  const end = said.findLastIndex((message) => message?.role === 'user') + 1;
  if (end === 0) return undefined;
  const played = said.slice(0, end).flatMap((message) => message ?? []);
  const leftOut = messages.slice(0, end).filter((_, index) => !said[index]?.isWhole);
  const { texts, rest } = takeTexts(beside, ...Object.keys(beside).filter((key) => means(key, 'expected')));
  return {
    tags: ['chat-log'],
    previousMessages: played.slice(0, -1).map(({ role, content }) => ({ role, content })),
    messages: played.slice(-1).map(({ content }) => content),
    expectedBehavior: Object.values(texts).join('\n'),
    loggedReply: messages.slice(end),
    todo: [],
    sharedTasks: [
      ...(leftOut.length > 0 ? [TASKS.leftOut] : []),
      ...(played.some(({ content }) => content.search(PLACEHOLDER) >= 0) ? [TASKS.masked] : []),
      ...unknownKeyTasks([rest, ...said.map((message) => message?.rest ?? {})]),
    ],
    notes: { line: rest, leftOut, messages: played.map((message) => message.rest).filter((more) => !isEmpty(more)) },
  };
}

function privacyNote(counts: string[]): string {
  return [
    counts.length > 0
      ? `Replaced with made-up values: ${counts.join(', ')}.`
      : 'Found no e-mail address, phone, card or account number, or stated password to replace.',
    'Keys and tokens of a known form are masked.',
    'Import cannot find names, postal addresses, dates of birth, ID numbers, a password that is a plain word, or a number that nothing marks as private.',
    'Read the file, and remove such personal data before you commit it.',
  ].join('\n');
}

export function fromChatLog(lines: unknown[], { redactor, keepPersonalData }: Privacy): Conversion {
  // Under `value` the redactor takes every key as foreign data, also one that our own records use, such as `id`.
  const masked = groupByConversation(lines).map((chat) => redactor.record({ value: chat }).value);
  // After the redactor, whose rules and known secrets are about the real values.
  const madeUp = new MadeUpValues();
  const chats = keepPersonalData ? masked : masked.map((chat) => replacePersonalData(chat, madeUp));
  const drafts = chats.map(draftOf);
  const noChats = chats.filter((_, index) => !drafts[index]);
  return {
    source: 'a chat log',
    // Not named by the message, whose personal data would stay in the id once the message is cleaned.
    drafts: drafts.flatMap((draft, index) => (draft ? { ...draft, name: `chat-${index + 1}` } : [])),
    todo: [
      ...(lines.some(hasRoundedId) ? [{ task: TASKS.roundedIds }] : []),
      ...(noChats.length > 0 ? [{ task: TASKS.noChat, original: noChats }] : []),
    ],
    warning: keepPersonalData ? KEPT_NOTE : privacyNote(madeUp.counts()),
  };
}
