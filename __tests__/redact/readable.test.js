import { expect, test } from '@jest/globals';
import { allOutput, BASELINE, checked, judged, runOnce, scenario } from '../cli/scenario.js';

const replay = (suite) => suite.cli(['replay'], { env: { OPENAI_EVAL_API_KEY: undefined } });

/** A model that calls `find`, and then `book` with these arguments. */
const booking =
  (args, reply) =>
  ({ toolResults: [found, booked] }) =>
    booked ? reply : { toolCalls: [found ? { name: 'book', args } : { name: 'find', args: {} }] };

test('the judge reads words and code, and the trial counts what it does not', async () => {
  const tools = [
    { name: 'find', result: { session: 'Intro to Rust', sessionId: 4711, token: 'TALK-2031' } },
    { name: 'book', result: 'ok' },
  ];
  const run = await runOnce({
    config: { app: { tools }, redact: { allow: 'TALK-\\d+' } },
    cases: [judged('one')],
    app: booking(
      {},
      'Go to Intro to Rust, TALK-2031, 4711 of 47110. f(password=args.password) f(password=hunter2hunter2)',
    ),
  });
  expect(run.judgeRequests[0].raw).toContain(
    'Go to Intro to Rust, TALK-2031, [redacted:1:session] of 47110. f(password=args.password) f(password=[redacted:2:password])',
  );
  expect(run.report.cases[0].trials[0].maskedValues).toBe(2);
  expect(allOutput(run)).not.toContain('hunter2');
});

test('a replay sends a masked number as a number, and a masked text as a text', async () => {
  const tools = (id) => [
    { name: 'find', result: `Opened ${id}.` },
    { name: 'book', error: 'WRONG', when: [{ args: { sessionId: id, label: String(id) }, result: 'ok' }] },
  ];
  const suite = await scenario({
    cases: [checked('one')],
    config: { app: { tools: tools(4711) } },
    app: booking({ sessionId: 4711, label: '4711' }, 'You said so.'),
  });
  await suite.run();
  expect(suite.read(BASELINE)).not.toMatch(/\b4711\b/);
  suite.configure({ app: { tools: tools(9042) } });
  expect((await replay(suite)).report.cases[0].replay).toBe('unchanged');
});

test('a baseline in which 1.0 masked a sentence replays as unchanged', async () => {
  const tools = [
    { name: 'find', description: 'Gives session: "Intro to Rust"', result: { session: 'Intro to Rust' } },
    { name: 'book', result: 'Booked Intro to Rust for you.' },
  ];
  const suite = await scenario({
    cases: [checked('one', { input: { userMessage: 'Book Intro to Rust, please.' } })],
    config: { app: { tools } },
    app: booking({ session: 'Intro to Rust' }, 'You said Intro to Rust.'),
  });
  await suite.run();
  suite.write({ [BASELINE]: suite.read(BASELINE).replaceAll('Intro to Rust', '[redacted:1]') });
  const { report } = await replay(suite);
  expect([report.cases[0].replay, report.replay.differences]).toEqual(['unchanged', []]);
});
