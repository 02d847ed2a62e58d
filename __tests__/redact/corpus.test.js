import { expect, test } from '@jest/globals';
import { Redactor } from '../../src/redact/redactor.js';
import { CANARIES, LIKE_IDENTIFIERS, ORDINARY } from './corpus.js';

const redactor = new Redactor({ secrets: [] });
const dialogOf = (item) => [
  typeof item === 'string'
    ? { type: 'assistant', turn: 1, text: item }
    : {
        type: 'tool',
        turn: 1,
        actor: 'model',
        name: 'find',
        args: {},
        result: { value: item, text: JSON.stringify(item) },
      },
];

test.each(ORDINARY)('stays readable: %j', (item) => {
  expect(redactor.mask().events(dialogOf(item))).toEqual(dialogOf(item));
});

test.each(LIKE_IDENTIFIERS)('is masked until it is allowed: %j', (item) => {
  expect(redactor.mask().events(dialogOf(item))).not.toEqual(dialogOf(item));
  const allowing = new Redactor({ secrets: [], allow: ['[A-Za-z-]+', 'ERC-\\d+'] });
  expect(allowing.mask().events(dialogOf(item))).toEqual(dialogOf(item));
});

test.each(CANARIES)('is masked, and the same after a second pass: %j', (item, canary) => {
  const masked = redactor.mask().events(dialogOf(item));
  expect(JSON.stringify(masked)).not.toContain(canary);
  expect(redactor.maskAfter(masked).events(masked)).toEqual(masked);
});
