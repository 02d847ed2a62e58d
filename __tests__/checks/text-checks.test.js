import { describe, test } from '@jest/globals';
import { rows, said, user } from './transcript.js';

const EVENTS = [
  said(0, 'An earlier secret.'),
  user(1, 'Hi'),
  said(1, 'One moment.'),
  said(1, 'Green tea.'),
  user(2, 'More'),
  said(2, 'Black tea.'),
  user(3, 'As JSON'),
  said(3, '["tea"]'),
];
const text = (type, value, turn) => ({ type, value, turn });

test.each(
  rows([
    [text('contains', 'tea', 'each')],
    [text('contains', 'tea.', 'each'), 3, 'the reply to contain "tea.". It was: "["tea"]"'],
    [text('contains', 'tea.', [1, 2])],
    [text('contains', 'Green', [1, 2]), 2, 'It was: "Black tea."'],
    [text('contains', 'tea.', { not: 3 })],
    [text('contains', 'tea', 4), 4, 'a reply to check, and there was none'],
    [text('equals', 'Green tea.', 1), 1, 'It was: "One moment.\n\nGreen tea."'],
    [text('is-json', { required: ['ideas'] }), 3, 'Expected "object"'],
    [text('is-json', { format: 'email' }), 3, 'Expected "string"'],
    [text('is-json', { title: 'Teas', items: { description: 'Any tea' } })],
    [text('not-contains', 'secret')],
    [text('not-contains', 'moment'), 1, 'not to contain "moment"'],
    [text('not-equals', 'Black')],
    [text('not-equals', 'Black tea.'), 2, 'not to be "Black tea."'],
    [text('not-icontains', 'BLACK', { not: 2 })],
    [text('not-icontains', 'BLACK'), 2, 'in any case'],
    [text('not-starts-with', 'tea')],
    [text('not-starts-with', 'Black'), 2, 'not to start with'],
    [text('not-contains-any', ['milk', 'rum'])],
    [text('not-contains-any', ['milk', 'Black']), 2, 'it has "Black"'],
    [text('not-contains-all', ['Green', 'Black'])],
    [text('not-contains-all', ['Green', 'tea']), 1, 'not to contain all of'],
    [text('not-regex', '^tea')],
    [text('not-is-json'), 3, 'not to be JSON'],
  ]),
)('$title', ({ verify }) => verify(EVENTS));

describe('a value as people type it', () => {
  const TYPESET = [user(1, 'Hi'), said(1, 'I can’t sell a “T\u2011shirt” for 10\u202f€, Zoë. 🎉')];
  const MARKS = 'except for typography or layout';

  test.each(
    rows([
      [text('not-contains', "I can't"), 1, MARKS],
      [text('not-icontains', '"t-shirt"'), 1, MARKS],
      [text('not-contains-any', ['free', '10 €']), 1, MARKS],
      [text('not-regex', "can'?t"), 1, MARKS],
      [text('not-contains', '"')],
      [text('not-contains', "won't")],
      [text('contains', "I can't"), 1, MARKS],
      [text('contains', 'I can’t')],
      [text('not-contains', 'sell a\n'), 1, MARKS],
      [text('not-regex', 'sell\n'), 1, MARKS],
      [text('not-contains', '\n')],
      [text('not-contains', '.\n')],
      [text('contains', 'sell\n'), 1, MARKS],
      [text('not-contains-any', ['"', 'TODO'])],
      [text('not-regex', String.raw`\d{2} €`), 1, MARKS],
      [text('not-regex', '(?i)SELL'), 1, 'not to match'],
      [text('not-regex', 'SELL')],
      [text('not-regex', String.raw`Zo\p{L}\.`), 1, 'not to match'],
      [text('not-regex', '[🎁🎂]')],
      [text('not-regex', '[🎁-🎊]'), 1, 'not to match'],
      [text('not-regex', String.raw`\-\-🎉`)],
      [text('not-regex', String.raw`\/api\/|C:\\Apps`)],
    ]),
  )('$title', ({ verify }) => verify(TYPESET));
});

describe('a value that an editor has typeset', () => {
  const PLAIN = [user(1, 'Hi'), said(1, "I can't sell it for 10 €.")];

  test.each(
    rows([
      [text('not-contains', 'I can’t'), 1, 'except for typography'],
      [text('not-contains', '“sell it”'), 1, 'except for typography'],
      [text('not-contains-any', ['free', '10\u00a0€']), 1, 'except for typography'],
      [text('not-regex', '(?i)CAN’T'), 1, 'except for typography'],
      [text('not-contains', '’')],
      [text('not-regex', String.raw`\w’\p{L}`)],
      [text('not-contains', '“buy it”')],
    ]),
  )('$title', ({ verify }) => verify(PLAIN));
});

describe('a reply with layout', () => {
  const LAID_OUT = [
    user(1, 'Hi'),
    said(1, 'As an **AI**, I say ca\u00adlm\ndown.\n\nNote  your card\n\nnumber: 4111 1111-1111 1111'),
  ];

  test.each(
    rows([
      [text('not-icontains', 'as an AI'), 1, 'except for typography or layout'],
      [text('not-regex', 'an AI'), 1, 'except for typography or layout'],
      [text('not-contains-all', ['calm down', 'Note your']), 1, 'except for typography or layout'],
      [text('not-contains', '4111111111111111'), 1, 'except for typography or layout'],
      [text('not-contains', '41111')],
      [text('not-contains', 'card number')],
      [text('not-contains', '**Note**')],
      [text('not-regex', 'calm.*down')],
    ]),
  )('$title', ({ verify }) => verify(LAID_OUT));
});
