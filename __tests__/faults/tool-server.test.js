import { beforeAll, expect, test } from '@jest/globals';
import { runOnce, standIn } from '../cli/scenario.js';
import { calling, httpServer, obedient, outcomes } from '../tools/servers.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const json = (response, body) => response.writeHead(200, JSON_TYPE).end(JSON.stringify(body));

const events = (response, text) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);
const SECRET = 'Qx7Lm2 words as a password';

let elsewhere;
const FAULTS = [
  ['a 401', (response) => response.writeHead(401).end('Expired'), /^error: .*HTTP 401.*Check `app\.mcp\.headers`/],
  ['a 503', (response) => response.writeHead(503).end('Down'), /^error: .*HTTP 503/],
  [
    'HTML in a 200',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>'),
    /^error: .*text\/html/,
  ],
  ["a gateway's error in a 200", (response) => json(response, { error: 'Overloaded' }), /^error: In answer/],
  [
    "the server's own error in a 200",
    (response, id) => json(response, { jsonrpc: '2.0', id, error: { code: -32603, message: 'No database' } }),
    /^error: .*No database/,
  ],
  ['cut-off JSON', (response) => response.writeHead(200, JSON_TYPE).end('{"id":'), /^error: In answer/],
  [
    'a secret in place of JSON',
    (response) => response.writeHead(200, JSON_TYPE).end(SECRET),
    /^error: .*It said: \[redacted:\d:[a-z]+\]$/,
  ],
  ['a 202', (response) => response.writeHead(202).end(), /^error: .*HTTP 202.*no answer/],
  [
    'an error for no request',
    (response) => json(response, { jsonrpc: '2.0', error: { code: -32000, message: 'No session' } }),
    /^error: .*no answer.*No session/,
  ],
  ['a stream that ends early', (response) => events(response, ': working\n\n'), /^error: .*without an answer/],
  [
    'a stream that cannot be resumed',
    (response) => events(response, 'id: 1\nretry: 1\ndata:\n\n'),
    /^error: .*without an answer/,
  ],
  [
    'an event that is no message',
    (response) => events(response, 'data: {"ok":true}\n\n'),
    /^error: .*without an answer/,
  ],
  ['a redirect', (response) => response.writeHead(307, { location: elsewhere.url }).end(), /^error: .*redirect/i],
];

let results;
beforeAll(async () => {
  elsewhere = await standIn();
  const server = await httpServer({
    intercept(message, response) {
      if (response.req.headers['last-event-id']) return response.writeHead(404).end();
      const [, strike] = FAULTS.find(([name]) => name === message?.params?.arguments?.fault) ?? [];
      strike?.(response, message.id);
      return Boolean(strike);
    },
  });
  const { report } = await runOnce({
    config: { app: { mcp: { url: server.url } }, budget: { timeoutSeconds: 20 } },
    env: { DATABASE_PASSWORD: SECRET },
    cases: [...FAULTS.map(([fault]) => calling(fault, ['answer', { fault }])), calling('sound', 'count')],
    app: obedient,
  });
  results = outcomes(report);
});

test.each(FAULTS)('%s from a tool server is no pass, and names its cause', (name, _, outcome) => {
  expect(results[name]).toMatch(outcome);
});

test('the other trials go on, and no call is sent on to another address', () => {
  expect([results.sound, elsewhere.received]).toEqual(['passed', 0]);
});
