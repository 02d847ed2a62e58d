import { expect, test } from '@jest/globals';
import { allOutput, runOnce, scenario } from '../cli/scenario.js';
import { calling, obedient, outcomes, STDIO_SERVER, stdio } from '../tools/servers.js';
import { survivors } from './liveness.js';

const SECRET = 'plain words as a password';

test('a server that crashes, floods or returns 20 MB gives an error with the cause, and others finish', async () => {
  const result = await runOnce({
    config: {
      app: { mcp: stdio({ env: { DATABASE: '${DATABASE}' } }) },
    },
    env: { DATABASE: SECRET },
    cases: [
      calling('crash', ['crash', { message: 'Cannot open' }]),
      calling('huge', 'huge'),
      calling('chatty', ['flood', { megabytes: 20 }]),
      calling('flood', ['flood', { line: 'no line ever ends' }]),
      calling('good', 'count'),
    ],
    app: obedient,
  });
  expect(result.code).toBe(3);
  expect(outcomes(result.report)).toEqual({
    crash: expect.stringMatching(
      /^error: In crash, the MCP server exited with code 7\..*\nCannot open \[redacted:\d:[a-z]+\]$/,
    ),
    huge: expect.stringMatching(/^error: In huge, .*larger than the limit of 4 MB/),
    chatty: 'passed',
    flood: expect.stringMatching(/^error: In flood, the MCP server flooded its error output/),
    good: 'passed',
  });
  expect(allOutput(result)).not.toContain(SECRET);
});

test('a server that hangs gives an error with the cause, and others finish', async () => {
  const { report } = await runOnce({
    config: { app: { mcp: stdio() }, budget: { timeoutSeconds: 3 } },
    cases: [calling('hang', 'hang'), calling('good', 'count')],
    app: obedient,
  });
  expect(outcomes(report)).toEqual({
    hang: expect.stringMatching(/^error: In hang, the MCP server timed out after 3 s/),
    good: 'passed',
  });
});

test.each([
  ['is missing', { command: './no-such-server' }, /could not be started.*ENOENT/],
  [
    'ends at once',
    { command: 'sh', args: ['-c', 'echo "Cannot open $DB" >&2; exit 4'], env: { DB: '${DATABASE}' } },
    /exited with code 4.*Cannot open \[redacted:1:[a-z]+\]/s,
  ],
  ['has no web address', { url: 'staging/mcp' }, /`app\.mcp\.url` must start with http/],
])('a server that %s blocks the run before anything is spent', async (_, mcp, cause) => {
  const { code, sent, output } = await runOnce({ config: { app: { mcp } }, env: { DATABASE: SECRET } });
  expect({ code, sent }).toEqual({ code: 2, sent: 0 });
  expect(output).toMatch(cause);
});

test('a server whose answer the client drops is not only said to be slow', async () => {
  const script = `echo '{"jsonrpc":"2.0","id":0,"result":{},"error":null}'; sleep 30`;
  const { output } = await runOnce({
    config: { app: { mcp: { command: 'sh', args: ['-c', script] } }, budget: { timeoutSeconds: 1 } },
  });
  expect(output).toContain('JSON to stdout that is no valid MCP message');
});

test('the line that a hanging server has not finished is not shown, as it may hold half a secret', async () => {
  const script = 'echo Starting >&2; printf "Opening %.20s" "$DB" >&2; sleep 30';
  const { output } = await runOnce({
    config: {
      app: { mcp: { command: 'sh', args: ['-c', script], env: { DB: '${DATABASE}' } } },
      budget: { timeoutSeconds: 1 },
    },
    env: { DATABASE: SECRET },
  });
  expect(output).toMatch(/timed out.*Starting/s);
  expect(output).not.toContain('plain words');
});

test.each([
  ['its end', undefined, 0],
  ['SIGINT', 'SIGINT', 3],
  ['SIGHUP', 'SIGHUP', null],
  ['SIGKILL', 'SIGKILL', null],
])(
  'a server behind `sh -c` that ignores stdin and SIGTERM does not outlive the run after %s',
  async (_, signal, code) => {
    let gate;
    // The last command keeps the shell from replacing itself with the server.
    const args = ['-c', '"$0" "$1" server.json; true', process.execPath, STDIO_SERVER];
    const { run, read } = await scenario({
      config: { app: { mcp: { command: 'sh', args } } },
      files: { 'server.json': { pidFile: 'pids', stubborn: true } },
      cases: [calling('only', signal ? 'hang' : 'count')],
      app(request) {
        if (signal) gate.kill(signal);
        return obedient(request);
      },
    });
    const result = await run([], { onStart: (child) => (gate = child) });
    expect(result.code).toBe(code);
    expect(read('pids')).toMatch(/^\d+\n\d+\n$/);
    expect(await survivors(read('pids'))).toEqual([]);
  },
);
