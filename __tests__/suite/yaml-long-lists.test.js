import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isNode, stringify } from 'yaml';
import { readYaml } from '../../src/suite/files/yaml.js';
import { parseYaml } from '../../src/suite/files/yaml-parser.js';
import { refusalOf } from './loading.js';

const items = (count) => Array.from({ length: count }, (_, index) => `- id: case-${index}\n`).join('');
const valuesOf = (text) => readYaml(text, 'cases.yaml').map(({ value }) => value);

function outcome(text, wholeTree) {
  return Array.from(parseYaml(text, { wholeTree }).documents, (document) => {
    const faults = [...document.errors, ...document.warnings].map(({ code, pos }) => [code, pos]);
    try {
      return faults.length > 0 ? faults : document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      return error.message;
    }
  });
}

const PLAIN = [
  '- 1e999',
  '- 0x1F',
  '- ~',
  '-',
  '- - a\n  - b',
  '- |+\n  a\n',
  '- a\n  b',
  '- [a, { b: 1 }]',
  '# a',
  '',
];
const RARE = [
  '- &a b',
  '- *a',
  '- !!str 1',
  '- !a b',
  '- <<: { a: 1 }',
  '- a #b',
  '- a: 1\n  a: 2',
  ' a: b',
  '- "a',
  '---',
];
const HEADS = ['', 'cases:\n', 'a:\n- b\ncases:\n', '%YAML 1.1\n---\n', 'a: &a\n', '<<:\n', 'a: !!omap\n'];

test('a long list gives the same values and faults in batches as in one tree', () => {
  const item = fc.oneof(
    { weight: 20, arbitrary: fc.jsonValue({ maxDepth: 2 }).map((value) => stringify([value]).trimEnd()) },
    { weight: 40, arbitrary: fc.constantFrom(...PLAIN) },
    { weight: 1, arbitrary: fc.constantFrom(...RARE) },
  );
  const list = fc.array(item, { minLength: 30, maxLength: 90, size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom(...HEADS), list, fc.constantFrom('\n', '\r\n'), (head, lines, newline) => {
      const text = `${head}${lines.join('\n')}\n`.replaceAll('\n', newline);
      expect(outcome(text, false)).toEqual(outcome(text, true));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('only the end of a long list stays in the tree', () => {
  const [document] = parseYaml(`# Gifts\ncases:\n${items(1000)}`, { wholeTree: false }).documents;
  expect(document.get('cases').items).toHaveLength(1000);
  expect(document.get('cases').items.filter(isNode).length).toBeLessThan(25);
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
