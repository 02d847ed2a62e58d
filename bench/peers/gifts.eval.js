import { evalite } from 'evalite';
import { answer, cases, check, judge } from './work.js';

evalite('gifts', {
  data: cases.map(({ message, expected }) => ({ input: message, expected })),
  task: answer,
  scorers: [
    { name: 'contains', scorer: ({ output }) => Number(check(output)) },
    { name: 'judge', scorer: ({ input, output, expected }) => judge(input, output, expected) },
  ],
});
