import { expect, test } from '@jest/globals';
import { checked, scenario } from '../cli/scenario.js';
import { stdio } from '../tools/servers.js';

const map = (properties, more) => ({ type: 'object', properties, ...more });
const [string, integer] = [{ type: 'string' }, { type: 'integer' }];
const inputSchema = map(
  {
    amount: integer,
    options: map({ dryRun: { type: 'boolean' } }),
    lines: { type: 'array', items: { $ref: '#/$defs/line' } },
    payee: { anyOf: [map({ iban: string }), map({ card: string }), { type: 'null' }] },
    both: { allOf: [map({ a: string }), map({ b: string })] },
    labels: map({ main: integer }, { additionalProperties: string }),
    free: { type: 'object' },
    remote: { $ref: 'other.json' },
    endless: { $ref: '#/properties/endless' },
    pair: { type: 'array', prefixItems: [string], items: integer },
  },
  { $defs: { line: map({ sku: string, parts: { type: 'array', items: { $ref: '#/$defs/line' } } }) } },
);
const tools = [
  { name: 'pay', inputSchema, outputSchema: map({ receipt: map({ total: integer }) }) },
  { name: 'note', inputSchema: map({ text: string }) },
];
const args = (given, name = 'pay') => ({ type: 'not-tool-args', name, args: given });
const schema = (given) => ({ type: 'not-tool-args', name: 'pay', schema: given });
const result = (more, name = 'pay') => ({ type: 'not-tool-result', name, ...more });

async function check(checks) {
  const cases = checks.map((assert, index) => checked(`case-${index}`, { assert: [assert].flat() }));
  const config = { app: { mcp: stdio({}, 'server.json') } };
  return (await scenario({ config, cases, files: { 'server.json': { tools } } })).cli(['check', '--json']);
}

test('a key or type that the schema rules out is refused at any depth', async () => {
  const wrong = [
    [args({ options: { simulate: true } }), 'pay takes no argument "options.simulate". Valid: dryRun.'],
    [args({ amount: '5' }), 'the type of "amount" in the arguments of pay is number, and the check has string'],
    [args({ lines: [{ parts: [{ skus: 'a' }] }] }), 'no argument "lines[*].parts[*].skus"'],
    [args({ payee: { bic: 'a' } }), 'no argument "payee.bic"'],
    [args({ labels: { other: 1 } }), '"labels.other" in the arguments of pay is string'],
    [schema({ required: ['sum'] }), 'no argument "sum"'],
    [schema({ properties: { amount: string, lines: true } }), '"amount" in the arguments of pay is number'],
    [schema({ properties: { lines: { contains: { required: ['id'] } } } }), 'no argument "lines[*].id"'],
    [result({ value: { receipt: { sum: 1 } } }), 'the outputSchema of pay has no "receipt.sum"'],
    [result({ schema: { required: ['bill'] } }), 'the outputSchema of pay has no "bill"'],
  ];
  const { code, stdout } = await check(wrong.map(([one]) => one));
  expect(code).toBe(2);
  expect(JSON.parse(stdout).problems).toMatchObject(
    wrong.map(([, message]) => ({ line: expect.any(Number), message: expect.stringContaining(message) })),
  );
});

test('a check that can match is not refused', async () => {
  const { code, stdout } = await check([
    args({ amount: 5, options: { dryRun: null }, lines: [{ parts: [{ sku: 'a' }] }] }),
    args({ payee: { card: 'a' }, both: { a: 'a', b: 'b' }, labels: { main: 1, other: 'a' } }),
    args({ free: { a: 1 }, remote: { a: 1 }, endless: { a: 1 }, pair: ['a', 1] }),
    args({ amount: { $from: 'pay', path: '$.receipt.total' } }),
    args({ text: 'a' }, '*'),
    schema({ properties: { amount: { anyOf: [string, integer] }, password: false }, not: { required: ['pin'] } }),
    result({ value: { error: { code: 'NO' } } }),
    result({ schema: { pattern: 'secret' } }),
    result({ value: { anything: 1 } }, 'note'),
    [{ type: 'tool-error', name: 'pay', args: { amount: 'five' } }, result({ value: { reason: 'a' } })],
  ]);
  expect([JSON.parse(stdout).problems, code]).toEqual([[], 0]);
});
