import { join } from 'node:path';
import { afterAll } from '@jest/globals';
import { startMcp } from '../../stand-ins/mcp/http.js';
import { checkout } from '../support/project.js';

export const STDIO_SERVER = join(checkout, 'stand-ins/mcp/stdio.js');

/** The `app.mcp` of the stand-in. `optionsFile` is a file in the project. */
export const stdio = (more, optionsFile) => ({
  command: process.execPath,
  args: [STDIO_SERVER, ...(optionsFile ? [optionsFile] : [])],
  ...more,
});

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

export async function httpServer(options) {
  const server = await startMcp(options);
  servers.push(server);
  return server;
}

/** A case that passes if its calls return. Its message lists them for `obedient`, as [name, args]. */
export const calling = (id, ...calls) => ({
  id,
  input: { userMessage: JSON.stringify(calls.map((call) => [call].flat())) },
  assert: [{ type: 'starts-with', value: 'Done' }],
});

/** A model that makes the calls in the user's message one by one. */
export function obedient({ user, toolResults }) {
  const [name, args = {}] = JSON.parse(user)[toolResults.length] ?? [];
  return name ? { toolCalls: [{ name, args }] } : 'Done.';
}

export const toolEvents = (trial) => trial.events.filter(({ type }) => type === 'tool');
export const resultsOf = (trial) => toolEvents(trial).map(({ result }) => result?.value);
export const trialsOf = (report) => report.cases.flatMap(({ trials }) => trials);

/** By case id: `passed`, or the status and the reasons. */
export const outcomes = (report) =>
  Object.fromEntries(
    report.cases.map(({ id, trials: [{ status, reasons }] }) => [id, [status, ...reasons].join(': ')]),
  );
