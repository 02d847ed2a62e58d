import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { readYaml } from '../../src/suite/files/yaml.js';
import { parseYaml } from '../../src/suite/files/yaml-parser.js';
import { plainValues } from '../../src/suite/files/yaml-plain.js';
import { refusalOf } from './loading.js';

const items = (count) => Array.from({ length: count }, (_, index) => `- id: case-${index}\n`).join('');
const valuesOf = (text) => readYaml(text, 'cases.yaml').map(({ value }) => value);

/** Gives whether the text was read without a tree. */
function expectSameAsTree(text) {
  const plain = plainValues(text)?.filter((value) => value !== null);
  if (!plain) return false;
  const documents = [...parseYaml(text).documents];
  expect(documents.flatMap(({ errors, warnings }) => [...errors, ...warnings].map(({ code }) => code))).toEqual([]);
  expect(plain).toEqual(documents.map((document) => document.toJS()).filter((value) => value !== null));
  return true;
}

test('both parsers read an unquoted value or key alike', () => {
  const pieces = fc.constantFrom(
    ...'0 1 7 999 0x 0o 0b F e E . _ + - : ~ inf Inf nan NaN null Null true TRUE no'.split(' '),
  );
  const scalar = fc.array(pieces, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(scalar, (text) => {
      for (const line of [`a: ${text}`, `${text}: a`, `- "${text}"`]) expectSameAsTree(`${line}\n`);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

const LINES = [
  ...['- 1e999', '- 0x1F', '- ~', '-', '- - a\n  - b', '- |+\n  a\n', '- >-\n  a\n\n   b', '- a\n  b', '- [a, { b }]'],
  ...['# a', '', '- &a b', '- *a', '- !!str 1', '- !!int "1"', '- !a b', '- ! 1', '- <<: { a: 1 }', '- a #b', '- "a'],
  ...['- a: 1\n  a: 2', '- ~: a', '- ? a', '- ? [a]\n  : b', '- __proto__: a', ' a: b', '-\ta', '---', '...', '- no'],
];
const HEADS = ['', 'cases:\n', 'a:\n- b\ncases:\n', '%YAML 1.1\n---\n', 'a: &a\n', '<<:\n', 'a: !!omap\n'];

test('a file that is read without a tree has no fault in the tree, and the same values', () => {
  const item = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }).map((value) => stringify([value]).trimEnd()),
    fc.constantFrom(...LINES),
  );
  const list = fc.array(item, { maxLength: 5 });
  let withoutTree = 0;
  fc.assert(
    fc.property(fc.constantFrom(...HEADS), list, fc.constantFrom('\n', '\r\n'), (head, lines, newline) => {
      if (expectSameAsTree(`${head}${lines.join('\n')}\n`.replaceAll('\n', newline))) withoutTree++;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(withoutTree).toBeGreaterThan(500);
});

test('an early item of a long list keeps its typed text and its line', () => {
  const [{ value, source }] = readYaml(`- id: a\n- id: 007\n${items(100)}`, 'cases.yaml');
  expect([value[1].id, source.lineOf([1, 'id'])]).toEqual(['007', 2]);
});

test.each([
  ['- userMessage: order #12', /^51: YAML ends this text/],
  ['- { id: a, id: b }', /^51: not valid YAML/],
  ['- value: "\\bword"', /^51: in double quotes/],
])('%s is refused at its line in a long list', (line, problem) => {
  expect(refusalOf(() => valuesOf(`${items(50)}${line}\n${items(50)}`))).toMatch(problem);
});

test.each(['1e999', '-1e999', '.inf', '.nan'])('%s is kept where text is meant, and refused as data', (scalar) => {
  for (const head of ['- a\n', '- a # b\n']) {
    expect(valuesOf(`${head}- id: ${scalar}\n${items(50)}`)[0][1]).toEqual({ id: scalar });
    expect(refusalOf(() => valuesOf(`${head}- args: [${scalar}]\n${items(50)}`))).toMatch(
      /^2: this number is not finite/,
    );
  }
});
