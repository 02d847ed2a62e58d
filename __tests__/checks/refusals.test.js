import { beforeAll, describe, expect, test } from '@jest/globals';
import { scenario } from '../cli/scenario.js';
import { from } from './transcript.js';

const TOOLS = ['save_note', 'rate_card'].map((name) => ({ name, result: {} }));
const TURNS = [{ user: 'Hi' }, { component: { tool: 'rate_card' } }];
const OK = { type: 'contains', value: 'x' };
const FITS = 'is a JSON Schema that every value fits';
const asserting = (check) => ({ assert: [check] });
const argsOf = (more) => asserting({ type: 'not-tool-args', name: 'save_note', ...more });

/** Each row is a case in a file of its own, so that one `check` shows which problem is whose. */
function refuses(rows, config) {
  let run;
  beforeAll(async () => {
    const caseOf = (id, fields) => ({ id, input: { turns: TURNS }, assert: [OK], ...fields });
    const { cli } = await scenario({
      config: { app: { tools: TOOLS, state: { tool: 'rate_card' } }, ...config },
      cases: [caseOf('fine', { setup: [{ module: 'seed.mjs' }], ...argsOf({ args: { id: from('seed.mjs', '$') } }) })],
      files: {
        'seed.mjs': 'export default () => 1;',
        ...Object.fromEntries(rows.map(([id, fields], index) => [`tests/golden/${index}.yaml`, caseOf(id, fields)])),
      },
    });
    run = await cli(['check']);
  });

  test.each(rows.map(([title, , message], index) => ({ title, message, index })))('$title', ({ message, index }) => {
    const lines = run.output.split('\n').filter((line) => line.includes(`tests/golden/${index}.yaml:`));
    expect(lines.join('\n')).toContain(message);
  });

  test('nothing is sent, and a sound case is not blamed', () => {
    expect([run.code, run.sent]).toEqual([2, 0]);
    expect(run.output).not.toContain('cases.yaml');
  });
  return () => run.output;
}

describe('`check` refuses a tool that does not exist', () => {
  const TYPO = 'the app has no tool "save_ntoe". Did you mean "save_note"?';
  const output = refuses(
    [
      ['in `not-tool-used`', asserting({ type: 'not-tool-used', name: ['rate_card', 'save_ntoe'] }), TYPO],
      ['in a sequence', asserting({ type: 'not-tool-sequence', value: ['save_ntoe'] }), TYPO],
      ['in `except`', asserting({ type: 'state', unchanged: true, except: 'save_ntoe' }), TYPO],
      ['in `$from`', argsOf({ args: { id: from('save_ntoe', '$.id') } }), TYPO],
      ['in a message', { input: { userMessage: from('save_ntoe', '$.id') } }, TYPO],
      ['in set-up', { setup: [{ tool: 'save_ntoe' }] }, TYPO],
      ['in a widget turn', { input: { turns: [TURNS[0], { component: { tool: 'rate_*' } }] } }, 'no tool "rate_*"'],
      ['as a glob that matches only a file', asserting({ type: 'not-tool-used', name: 'seed*' }), 'no tool "seed*"'],
    ],
    { defaults: { setup: [{ tool: 'log_in' }] } },
  );

  test('in the default set-up, at the config and not at every case', () => {
    expect(output()).toMatch(/golden-eval\.yaml:\d+: the app has no tool "log_in"/);
    expect(output()).not.toMatch(/golden\/.*"log_in"/);
  });
});

describe('`check` refuses a check that could never fail', () => {
  refuses([
    ['a count without bounds', asserting({ type: 'tool-used', name: '*', min: 0 }), 'can never fail'],
    ['arguments without an expectation', argsOf(), 'needs `args` or `schema`'],
    ['a pattern between slashes', asserting({ type: 'not-regex', value: '/as an ai/i' }), 'would look for its slashes'],
    ["another language's anchor", asserting({ type: 'not-regex', value: '\\ASorry' }), 'reads as a letter'],
    ['a price', asserting({ type: 'not-regex', value: '$50 voucher' }), 'has a $ before a letter or digit'],
    ['a POSIX class', asserting({ type: 'not-regex', value: '[[:digit:]]{16}' }), 'POSIX class'],
    ['half of an emoji', asserting({ type: 'not-regex', value: '\\w\\ud83d[\\ude00-\\ude4f]' }), 'half of a character'],
    ['a broken pattern, quoted as written', asserting({ type: 'not-regex', value: '\\b(a' }), '/\\b(a/: Unterminated'],
    ['an example in place of a schema', asserting({ type: 'is-json', value: { title: 'A', description: 'B' } }), FITS],
    ['an empty schema of arguments', asserting({ type: 'tool-args', name: 'save_note', schema: {} }), FITS],
    [
      'a schema of parts that nothing uses',
      asserting({ type: 'state', schema: { $defs: { a: { type: 'null' } } } }),
      FITS,
    ],
    ['a choice that allows all', asserting({ type: 'is-json', value: { anyOf: [{ type: 'null' }, {}] } }), FITS],
    ['a condition without a result', asserting({ type: 'is-json', value: { if: { type: 'null' } } }), FITS],
    ['a schema in set-up', { setup: [{ tool: 'save_note', schema: { title: 'A' } }] }, FITS],
    ['a misspelt `$from`', argsOf({ args: { id: { $form: '*', path: '$.id' } } }), 'Did you mean "$from"?'],
    ['a `$from` without its sign', argsOf({ args: { id: { from: '*', path: '$.id' } } }), 'Did you mean "$from"?'],
    ['a misspelt schema keyword', argsOf({ schema: { $defs: { list: { minitems: 1 } } } }), '"minItems"'],
    ['a bound that is no number', argsOf({ schema: { maxItems: 'three' } }), 'must be a number'],
    ['an unknown format', argsOf({ schema: { format: 'uiud' } }), '"uuid"'],
    ['a `$from` in a schema', argsOf({ schema: { const: from('*', '$.id') } }), 'cannot be a `$from`'],
    ["a reply in the widget's turn", asserting({ type: 'not-contains', value: 'x', turn: 2 }), 'turn 2 is not one'],
    [
      "a widget's call in the model's turn",
      asserting({ type: 'not-tool-used', name: '*', actor: 'component', turn: [1] }),
      'turn 1 is not one',
    ],
    [
      "a widget's call in a case without one",
      { input: { userMessage: 'Hi' }, ...asserting({ type: 'not-tool-used', name: '*', actor: 'component' }) },
      'the case has none',
    ],
    ['every turn left out', asserting({ type: 'not-tool-used', name: '*', turn: { not: 1 } }), 'leaves out all'],
  ]);
});
