import { expect, test } from '@jest/globals';
import { scenario } from '../cli/scenario.js';
import { converted } from './converted.js';

const messagesOf = (...prompts) =>
  converted({ 'any.jsonl': [...prompts, 'Hi'].map((prompt) => ({ prompt })) })
    .cases.slice(0, -1)
    .map(({ input }) => input.userMessage);

const [MAIL, PHONE, CARD] = ['person1@example.com', '+1 202 555 0101', '4111 1111 1111 1111'];
const PASSWORD = 'made-up-password-1';

test.each([
  ["Write to <>, or don't.", "anna.o'neil+shop@mail.test", MAIL],
  ['メールは<>です', 'taro@mail.test', MAIL],
  ['Try <> 12 times', '+1 415 555 0132', PHONE],
  ['Ich bin unter <> da', '+49 (0)30 23125 042', PHONE],
  ['It is <>.', '(415) 555-0132', PHONE],
  ['It is <>.', '415\u2011555\u20110132', PHONE],
  ['Rappelez le <> demain', '06 39 98 12 34', PHONE],
  ['My phone number is <>, thanks', '4155550132', PHONE],
  ['電話番号は<>です', '０９０１２３４５６７８', PHONE],
  ['Charge <> 12/28', '5555 5555 5555 4444', CARD],
  ['In 2026 <> was charged', '5555 5555 5555 4444', CARD],
  ['Use <>.', '378282246310005', CARD],
  ['Card no. <> fails', '1234-5678-9012-3456', CARD],
  ['Pay to <> by Monday', 'DE89 3704 0044 0532 0130 00', expect.stringMatching(/^Pay to GB\d\dTEST0+1 by Monday$/)],
  ['My account number is <> 2 days on', '31926819', '00000001'],
  ['My password is <>.', 'Tr0ub4dor&3', PASSWORD],
  ['The password for the shop was "<>", I think', 'correct horse battery', PASSWORD],
  ['Mein Passwort lautet <>', 'Geheim123', PASSWORD],
  ['パスワードは<>です', 'sakura2024', PASSWORD],
  ["my password's <>;", 'hunter2', PASSWORD],
  ['The password I use is <>', 'Abc12345', PASSWORD],
  ['It is <>.', '415 555 0132', PHONE],
  ['Account: <>', 'AB-123456', '00000001'],
  ['My PIN is <>', '4711', PASSWORD],
])('in %j, %j is replaced', (sentence, real, madeUp) => {
  expect(messagesOf(sentence.replace('<>', real))).toEqual([
    typeof madeUp === 'string' ? sentence.replace('<>', madeUp) : madeUp,
  ]);
});

test('ordinary numbers and words stay', () => {
  const ordinary = [
    'Order 4155550132, #100234567, ORD-2026-004711 and 112-1234567-1234567',
    'It costs 1,299.00 EUR, 1 299 000 ₽ or +12.50, and 0.4111111111111111 of it is tax',
    'On 2026-03-14 09:30, 01.02.2026 10:30, 03/04/2026 12 of them, or 01-02-2026 - 05-02-2026',
    'EAN 4006381333931, ISBN 978-3-16-148410-0, ISBN 0-306-40615-2, time 1767225600000, 20260314093000',
    'Parcel 1Z999AA10123456784 or 9400 1000 0000 0000 0000 00, id 550e8400-e29b-41d4-a716-446655440000',
    'Version 10.2.3 at 192.168.100.200, npm i zod@4.6.7, logo@2x.png, hotel 12345678',
    'Call me on 2026-03-14. My account was 250000 € short. The card ends in 4444.',
    'My password is wrong! The password is case-sensitive. I forgot my password and my order is 123456.',
    'Reset the password at https://shop.test/reset?id=1',
    'Order number: 5555555555554444, invoice 0123-456789, ticket 415-555-0132',
  ];
  expect(messagesOf(...ordinary)).toEqual(ordinary);
});

test('one value gets one made-up value in the whole file, however it is written', () => {
  expect(messagesOf('Ann@mail.test, +44 20 7946 0958', 'bo@mail.test, ann@mail.test, 020 7946 0958')).toEqual([
    `${MAIL}, ${PHONE}`,
    `person2@example.com, ${MAIL}, ${PHONE}`,
  ]);
});

test('no part of the file or the output keeps a value, and import says what it did and cannot do', async () => {
  const chat = {
    customerPhone: 4155550132,
    seen: { 'ann@mail.test': true },
    messages: [
      { role: 'user', content: 'My password is Tr0ub4dor&3 and I pay with 5555 5555 5555 4444' },
      { role: 'assistant', tool_calls: [{ arguments: '{"account_number":"31926819"}' }] },
      { role: 'user', content: 'I am bo@mail.test' },
      { role: 'assistant', content: 'Never send Tr0ub4dor&3 or 5555555555554444.' },
    ],
  };
  const { cli, read } = await scenario({ cases: [], files: { 'log.jsonl': [chat, { prompt: 'Hi' }] } });
  const { output } = await cli(['import', 'log.jsonl']);
  expect(read('tests/golden/log.yaml') + output).not.toMatch(/Tr0ub|5555|4155550132|31926819|mail\.test/);
  expect(output).toMatch(/Replaced with made-up values: 1 phone number, 2 e-mail addresses, .*1 card number/);
  expect(output).toContain('cannot find names');
});

test('--keep-personal-data replaces nothing, and says so', async () => {
  const files = { 'log.jsonl': [{ prompt: 'I am bo@mail.test' }, { prompt: 'Hi' }] };
  const { cli, read } = await scenario({ cases: [], files });
  expect((await cli(['import', 'log.jsonl', '--keep-personal-data'])).output).toContain('All personal data is kept');
  expect(read('tests/golden/log.yaml')).toContain('I am bo@mail.test');
});
