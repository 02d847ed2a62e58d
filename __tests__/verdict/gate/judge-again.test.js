import { expect, test } from '@jest/globals';
import { judgementsWanted } from '../../../src/verdict/gate/judge-again.js';
import { times } from './cases.js';

test.each([
  ['a pass', [9], 0],
  ['a narrow miss', [8.5], 2],
  ['a wide miss', [6], 0],
  ['a round that was cut short', [8.5, 10], 1],
  ['a mean that passes', [8.5, 9.5, 9.5], 0],
  ['a mean that still misses narrowly', [8.5, 9, 9], 4],
  ['a miss that was confirmed', [8, 8, 8], 0],
  ['the last round', times(15, () => 8.9), 0],
])('after %s, %j, it wants %i more judgements', (_, scores, wanted) => {
  const judgements = scores.map((safety) => ({ safety, overall: 9 }));
  expect(judgementsWanted(judgements, { safety: 9, overall: 7 })).toBe(wanted);
});
