import * as z from 'zod';
import { messageOf } from '../../errors.js';
import { closed, name, oneOrMore, positiveCount } from './fields.js';

const id = name.optional().describe('Names the rule in reports and in `skipRules`. Required for a suite rule.');
const phrase = z.string().min(1, 'is empty');

const turn = z
  .union([positiveCount, z.array(positiveCount).min(1), z.literal('each'), closed({ not: oneOrMore(positiveCount) })])
  .optional()
  .describe('A turn, a list of turns, `each` (every turn by itself), or `{ not: N }`.');

export const pattern = phrase.superRefine((source, context) => {
  try {
    new RegExp(source);
  } catch (error) {
    context.addIssue({ code: 'custom', message: `does not compile: ${messageOf(error)}` });
  }
});

export const jsonSchema = z.record(z.string(), z.unknown()).describe('A JSON Schema.');

function negatable<const Type extends string>(...types: Type[]) {
  return z.enum(types.flatMap((type) => [type, `not-${type}` as const]));
}

export const checkSchema = z.discriminatedUnion('type', [
  closed({
    id,
    type: negatable('equals', 'contains', 'icontains', 'starts-with'),
    value: phrase.describe('The text to look for.'),
    turn,
  }),
  closed({
    id,
    type: negatable('contains-any', 'contains-all'),
    value: z.array(phrase).min(1).describe('The texts to look for.'),
    turn,
  }),
  closed({ id, type: negatable('regex'), value: pattern.describe('A JavaScript regular expression.'), turn }),
  closed({ id, type: negatable('is-json'), value: jsonSchema.optional(), turn }),
]);

export type Check = z.output<typeof checkSchema>;
export type TurnChoice = z.output<typeof turn>;
export type TextCheck = Check;
