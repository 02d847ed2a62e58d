import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Redactor } from '../../src/redact/redactor.js';

const SECRET = 'Zq7/made+up&"vé lue=Wx9';
const LONG_KEY = 'madeup4f9c1b7e2d8a6053c1e9b7f4a2d6c8e0';
const redactor = new Redactor({ secrets: [SECRET, LONG_KEY] });
const say = (type, text) => ({ type, turn: 1, text });
const call = (actor, args, result) => ({ type: 'tool', turn: 1, actor, name: 'start', args, result });
const hex = (mark) => mark.charCodeAt(0).toString(16);

test.each([
  ['in JSON, three strings deep', JSON.stringify(JSON.stringify(JSON.stringify(SECRET)))],
  ['in JSON that escapes all it can', SECRET.replace(/\W/g, (mark) => `\\u00${hex(mark)}`)],
  ['in JSON that escapes slashes', JSON.stringify(SECRET).replace('/', '\\/')],
  ['in a URL', encodeURIComponent(SECRET)],
  [
    'in a URL that keeps slashes',
    encodeURIComponent(SECRET).replace('%2F', '/').replace('%20', '+').replace('+', ' ').replace('%C3%A9', 'é'),
  ],
  ['in a form', new URLSearchParams({ a: SECRET }).toString()],
  ['in HTML', SECRET.replace('&', '&amp;').replace('"', '&quot;').replace('/', '&#x2F;')],
])('a known secret is masked %s', (_, text) => {
  expect(redactor.text(`Got ${text}.`)).toMatch(/^Got (a=|[\\"]*)\[redacted:1:[a-z]+\][\\"]*\.$/);
});

test('a known key is masked in hex and in capitals', () => {
  const text = `${Buffer.from(LONG_KEY).toString('hex')} ${LONG_KEY.toUpperCase()}`;
  expect(redactor.text(text)).toBe('[redacted:1:secret] [redacted:1:secret]');
});

test('a known key is masked where the app has cut or wrapped it', () => {
  expect(redactor.text(`${LONG_KEY.slice(0, 19)}\n${LONG_KEY.slice(19)}`)).toBe(
    '[redacted:1:secret]\n[redacted:1:secret]',
  );
});

test.each([
  ['a parameter of plain letters', 'GET /a?token=madeupletters&x=1', 'madeupletters'],
  ['an encoded parameter', 'next=%2Fa%3Fsession%3DMadeUp4711%26x', 'MadeUp4711'],
  ['a value with escapes', String.raw`It said: {"token":"first1\/second2\u002Bthird3"}`, 'third3'],
  ['a key after an escaped line end', String.raw`"bad:\nsk-madeup0123456789abcdefgh"`, 'madeup0123'],
  ['a coloured log line', "{ token: \u001b[32m'MadeUp4711'\u001b[39m }", 'MadeUp4711'],
  ['a map in an error body', 'It said: {"credentials":{"pin":"MadeUp4711"}}', 'MadeUp4711'],
  ['_meta in a stream', 'data: {"a":1}\n\ndata: {"_meta":{"answer":"Lisbon"}}\n\n', 'Lisbon'],
  ['a Basic header', `Basic ${btoa('user:made up')}`, btoa('user:made up')],
  ['a password in a URL', 'postgres://app:MadeUp4711@db/x', 'MadeUp4711'],
])('an unknown credential is found as %s', (_, text, value) => {
  expect(redactor.text(text)).not.toContain(value);
});

test.each([
  'Your session is over. Each token counts, and the secret: practice.',
  'Next session: 2031-03-01. Last session: 10:30-11:30. Type of session: one-on-one.',
  'Basic step-by-step help, or the Basic JavaScript-Course.',
  'The ring bearer carries a token of love. 50%25 off & more &amp; more.',
  '{"input_tokens":123456,"maxTokens":4096,"token_count":123456,"sessions":12}',
])('ordinary text survives: %s', (text) => {
  expect(redactor.text(text)).toBe(text);
});

describe('_meta', () => {
  const _meta = { capability: 'MadeUp4711', answers: ['Lisbon', '14.07.1789', 'Helsinki'], rating: 'good' };
  const mask = redactor.mask();
  const events = mask.events([
    call('model', {}, { value: {}, _meta }),
    say('user', 'Lisbon, on 14.07.1789?'),
    call('component', { proof: 'MadeUp4711', answer: 'Helsinki' }),
  ]);

  test('is hidden, and so are its values in the calls of the widget and in the reasons of checks', () => {
    expect(events[0].result._meta).toBe('[redacted]');
    expect(events[2].args).toEqual({ proof: '[redacted:1:meta]', answer: '[redacted:2:meta]' });
    expect(mask.record({ judge: null, reasons: ['It is "Helsinki".'] }).reasons).toEqual([
      'It is "[redacted:2:meta]".',
    ]);
  });

  test('leaves readable the answers that the user says', () => {
    expect(events[1].text).toBe('Lisbon, on 14.07.1789?');
  });

  test("leaves plain words in the judge's question and reasons", () => {
    const question = { expectedBehavior: 'A good coach does not say Helsinki.', criteria: {} };
    expect(mask.ofJudge(question)).toEqual(question);
    expect(mask.ofJudge({ judge: {}, reasons: ['Not good: MadeUp4711'] }).reasons).toEqual([
      'Not good: [redacted:1:meta]',
    ]);
  });
});

describe('patterns', () => {
  const broad = new Redactor({ secrets: [], patterns: ['CUST-\\d+', '\\d{16}', '[a-z]{8}'] });

  test('apply to keys and numbers in data', () => {
    const [{ args }] = broad.mask().events([call('model', { 'CUST-42': 4000111122223333 })]);
    expect(args).toEqual({ '[redacted:1:custom]': '[redacted:2:custom-number]' });
  });

  test('leave the names of scores alone, by which thresholds are found', () => {
    const { rubric } = broad.record({ rubric: { brief: 'correctness', scores: ['correctness'] }, criteria: {} });
    expect(rubric).toEqual({ brief: '[redacted:1:custom]ess', scores: ['correctness'] });
  });

  test('leave placeholders whole in a second pass', () => {
    expect(broad.text(broad.text('Hi CUST-42'))).toBe('Hi [redacted:1:custom]');
  });
});

describe('for any text around it', () => {
  const value = fc.stringMatching(/^K[A-Za-z\d_-]{11,40}7$/);
  const around = fc.string({ maxLength: 30 });
  const seeded = { seed: 5, numRuns: 300 };

  test('a known secret is masked as it is, in JSON, in a URL and in base64', () => {
    const property = fc.property(value, around, around, (secret, before, after) => {
      const own = new Redactor({ secrets: [secret] });
      const text = before + secret + after;
      for (const form of [text, JSON.stringify([text]), encodeURIComponent(text)])
        expect(own.text(form)).not.toContain(secret);
      const pieces = own.text(btoa(text)).split(/\[redacted:\d+:[a-z]+\]/);
      expect(pieces.join('').length).toBeLessThan(btoa(text).length - secret.length);
    });
    fc.assert(property, seeded);
  });

  test('a value that is learnt late is masked early, and equal values alone look equal', () => {
    const property = fc.property(value, value, around, (one, other, prose) => {
      fc.pre(!one.includes(other) && !other.includes(one));
      const [reply, { args }] = redactor
        .mask()
        .events([say('assistant', `${one} ${prose}`), call('model', { sessionId: one, token: other })]);
      expect(reply.text.startsWith(`${args.sessionId} `)).toBe(true);
      expect([args.sessionId, args.token]).toEqual([
        '[redacted:1:session]',
        expect.stringMatching(/^\[redacted:[2-9]:[a-z]+\]$/),
      ]);
    });
    fc.assert(property, seeded);
  });
});

// At this length, quadratic time would run into the test's time limit.
describe('half a megabyte', () => {
  const long = (unit) => unit.repeat(500_000 / unit.length);

  test.each([
    'a',
    '-',
    '\\',
    'token=a&',
    'token=.',
    'session: "a ',
    "session: 'a.",
    'password=a(',
    'token: 1-',
    '%25',
    'eyJ-',
    'sk-',
    'Bearer ',
    'token:',
    '"token":"',
    '://a',
    '{"a":[',
    '-----BEGIN PRIVATE KEY-----',
  ])('of %s is searched to its end', (unit) => {
    expect(redactor.text(`${long(unit)}\n\n" ${LONG_KEY}`)).toMatch(/\[redacted:\d:[a-z]+\]$/);
  });

  test('with thousands of values is masked', () => {
    const text = Array.from({ length: 20_000 }, (_, n) => `token=MadeUp${n}x`).join(' ');
    expect(redactor.text(text)).not.toContain('MadeUp');
  });

  test('that repeats a long value at every position is refused', () => {
    expect(() => redactor.text(`token=${long('7')} ${long('7')}${long('7')}`)).toThrow(/too repetitive/);
  });
});
