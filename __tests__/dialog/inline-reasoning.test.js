import { describe, expect, test } from '@jest/globals';
import { splitReasoning } from '../../src/records/inline-reasoning.js';
import { byId, judged, runOnce, scenario } from '../cli/scenario.js';

test.each([
  ['<think>Oslo?</think>\n\nBergen.', 'Oslo?', 'Bergen.'],
  ['\n<Reasoning>\nOslo?\n</Reasoning>Bergen.', 'Oslo?', 'Bergen.'],
  ['Oslo?\n</think>\nBergen.', 'Oslo?', 'Bergen.'],
  ['<think>One</think> <think>Two</think>Bergen.', 'One\nTwo', 'Bergen.'],
  ['<think></think>Bergen.', '', 'Bergen.'],
  ['<think>Oslo, or', 'Oslo, or', ''],
])('%j begins with reasoning', (text, reasoning, answer) => {
  expect(splitReasoning(text)).toEqual({ reasoning, answer });
});

test.each(['Bergen. <think>Oslo?</think>', 'Models end it with `</think>`, and then answer.', 'I think so.'])(
  '%j is all answer',
  (text) => expect(splitReasoning(text)).toEqual({ answer: text }),
);

const REPLY = '<think>It is Oslo.</think>Bergen.';
const checking = (id, type, value) => ({ id, input: { userMessage: id }, assert: [{ type, value }] });
const cases = [
  checking('positive', 'contains', 'Oslo'),
  checking('negated', 'not-contains', 'Oslo'),
  checking('whole', 'equals', 'Bergen.'),
  checking('only', 'not-contains', 'never'),
  judged('judged'),
];
const statuses = (report) => report.cases.map(({ status }) => status);
const seenByJudge = ({ judgeRequests }) => judgeRequests[0].transcript.at(-1).text;

describe('inline reasoning', () => {
  test('of a model is kept apart from checks and the judge, and a reply of nothing else is empty', async () => {
    const run = await runOnce({ cases, app: ({ user }) => (user === 'only' ? '<think>Oslo.</think>' : REPLY) });
    expect(statuses(run.report)).toEqual(['failed', 'passed', 'passed', 'failed', 'passed']);
    expect(byId(run.report).only.trials[0].reasons[0]).toContain('empty apart from its reasoning');
    expect(run.judgeRequests[0].raw).not.toContain('Oslo');
    expect(byId(run.report).judged.trials[0].events[1]).toEqual({ type: 'reasoning', turn: 1, text: 'It is Oslo.' });
  });

  test('of a module is no answer either, but negated checks and the judge see it as its users do', async () => {
    const run = await runOnce({
      cases,
      config: { app: { module: 'app.mjs', model: undefined, baseUrl: undefined, instructions: undefined } },
      files: {
        'app.mjs': `export default ({ message }) => (message === 'only' ? '<think>Oslo.</think>' : '${REPLY}');`,
      },
    });
    expect([statuses(run.report), seenByJudge(run)]).toEqual([
      ['failed', 'failed', 'passed', 'failed', 'passed'],
      REPLY,
    ]);
  });

  test('is no change in a replay', async () => {
    const { run, cli } = await scenario({ app: () => REPLY });
    await run();
    expect((await cli(['replay'])).report.cases[0].replay).toBe('unchanged');
  });
});
