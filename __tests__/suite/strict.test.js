import { expect, test } from '@jest/globals';
import { casesIn, refusalOf } from './loading.js';

const sheet = (...cells) =>
  `id,userMessage,expectedBehavior,strict\n${cells.map((cell, index) => `c${index},Hi,Greets,${cell}\n`).join('')}`;

test('a sheet says which cases are strict, as a spreadsheet saves it', () => {
  expect(casesIn('cases.csv', sheet('TRUE', 'true', 'FALSE', '')).map(({ strict }) => strict)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('any other word in that column is refused at its line', () => {
  expect(refusalOf(() => casesIn('cases.csv', sheet('TRUE', 'maybe')))).toMatch(/^3: `strict` must be true or false/);
});
