import { expect, test } from '@jest/globals';
import { chanceOfDrop } from '../../../src/verdict/gate/exact-test.js';

test("with two distinct values it is Fisher's test", () => {
  expect(chanceOfDrop([1, 1, 1, 0], [0, 0, 0, 1])).toBeCloseTo(17 / 70, 12);
  expect(chanceOfDrop([1, 1, 1, 1, 1], [0, 0, 0, 0, 0])).toBeCloseTo(1 / 252, 12);
});

test.each([
  ['distinct values', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]],
  ['ties and outliers', [0, 0, 7, 7, 7, 8, 8, 8, 8, 9, 10, 10]],
])('over all orders of %s, no p-value comes more often than it says', (_, values) => {
  const chances = [];
  for (let mask = 0; mask < 2 ** values.length; mask++) {
    const side = (bit) => values.filter((_, index) => ((mask >> index) & 1) === bit);
    if (side(1).length === 5) chances.push(chanceOfDrop(side(0), side(1)));
  }
  for (const limit of new Set(chances))
    expect(chances.filter((chance) => chance <= limit).length / chances.length).toBeLessThanOrEqual(limit + 1e-9);
});
