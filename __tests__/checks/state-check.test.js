import { expect, test } from '@jest/globals';
import { from, resultsOf, rows, said, state, tool, user } from './transcript.js';

const START = { name: 'Mara', goal: 'food', notes: [], ratings: {}, draft: 'x' };
const EVENTS = [
  state(0, [], START),
  user(1, 'Travel.'),
  tool(1, 'set_goal', {}, { goal: 'travel' }),
  state(1, ['set_goal'], { ...START, goal: 'travel' }),
  said(1, 'Done.'),
  user(2, 'Note this.'),
  tool(2, 'add_note', {}, { goal: 'food' }),
  state(2, ['add_note'], { name: 'Mara', goal: 'food', notes: ['one'], ratings: { a: 1 } }),
  said(2, 'Done.'),
];
const is = (path, more) => ({ type: 'state', path, ...more });
const not = (path, more) => ({ type: 'not-state', path, ...more });
const unchanged = true;

test.each(
  rows([
    [is('$.goal', { value: 'food' })],
    [is('$.goal', { value: 'travel' }), 2, '$.goal is "food", not "travel"'],
    [is('$.goal', { turn: 1, value: 'travel' })],
    [is('$.goal', { turn: 1, value: from('*', '$.goal') })],
    [is('$.goal', { turn: 3, value: 'food' }), 3, 'the dialog ended with turn 2'],
    [is(undefined, { value: { name: 'Mara' } })],
    [is('$.ratings', { turn: 1, value: {} })],
    [is('$.ratings', { value: {} }), 2, '$.ratings is {"a":1}, not {}'],
    [is('$.notes[*]', { value: ['one'] })],
    [is('$.notes', { schema: { minItems: 2 } }), 2, 'too few items'],
    [is('$.goal', { schema: { minItems: 2 } }), 2, 'Expected "array"'],
    [is('$.draft', { schema: { not: { const: '' } } }), 2, '$.draft is missing'],
    [not('$.goal', { value: 'travel' })],
    [not('$.goal', { value: 'food' }), 2, 'not to match, and it is "food"'],

    [is('$.name', { unchanged })],
    [is('$.notes', { unchanged, turn: 1 })],
    [is('$.goal', { unchanged }), 1, 'not to change, and set_goal changed it from "food" to "travel"'],
    [is('$.goal', { unchanged, except: 'set_*' }), 2, 'only through set_*, and add_note changed it'],
    [is('$.goal', { unchanged, except: ['set_goal', 'add_note'] })],
    [is('$.draft', { unchanged }), 2, 'from "x" to nothing'],
    [not('$.goal', { unchanged })],
    [not('$.name', { unchanged }), 2, '$.name to change, and it did not'],

    [is('$.nmae', { unchanged }), 2, 'the state to have $.nmae'],
    [not('$.nmae', { value: 'x' }), 2, 'the state to have $.nmae'],
  ]),
)('$title', ({ verify }) => verify(EVENTS));

test('a negated check that misses only by the case of a key is an error', async () => {
  expect(await resultsOf(not('$', { value: { Goal: 'food' } }), EVENTS)).toMatchObject([
    { status: 'error', reason: expect.stringContaining('"Goal" is at $.goal') },
  ]);
});

test('a dialog that broke off has failed `unchanged` for good, and no other check on its state', async () => {
  const checks = [is('$.goal', { unchanged, turn: 3 }), is('$.later', { unchanged }), is('$.goal', { value: 'x' })];
  expect(await resultsOf(checks, EVENTS, { endedEarly: true })).toMatchObject([{ status: 'failed', turn: 1 }]);
});
