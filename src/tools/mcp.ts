import { Client, INTERNAL_ERROR, ProtocolError } from '@modelcontextprotocol/client';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker';
import { build } from '../build.js';
import { messageOf, rootCause } from '../errors.js';
import type { AppConfig, McpConfig } from '../suite/schema/app.js';
import { type Deadline, withDeadline } from '../time-limit.js';
import { openLink } from './mcp-links.js';
import { catalogOf, outputOf } from './mcp-view.js';
import type { Toolbox } from './toolbox.js';

/** A server may offer its widget's tools only to a host that can show the widget. */
const CAPABILITIES = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } };
/** The deadline is ours, and the client's own 60 seconds must not come first. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };

export interface McpOptions {
  app: AppConfig;
  /** With its variables expanded. */
  settings: McpConfig;
  cwd: string;
  deadline: Deadline;
}

function describeFailure(error: unknown): string {
  const status = (error as { status?: unknown }).status;
  const { name, message } = rootCause(error);
  const what = name === 'ZodError' ? 'its answer is no MCP message' : message.replace(/\.$/, '');
  const advice =
    status === 401 || status === 403 ? 'Check `app.mcp.headers`.' : "Check `app.mcp`, and the server's log.";
  return `failed${status ? ` with HTTP ${status}` : ''}: ${what}. ${advice}`;
}

async function connect({ app, settings, cwd, deadline }: McpOptions, mode: 'legacy' | 'auto'): Promise<Toolbox> {
  const link = openLink(settings, cwd);
  const client = new Client(
    { name: 'golden-eval', version: build.version },
    {
      capabilities: CAPABILITIES,
      versionNegotiation: { mode },
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
    },
  );
  const close = async () => {
    await link.end();
    await client.close();
  };

  async function ask<T>(when: string, request: () => Promise<T>): Promise<T> {
    const fail = (how: string, cause?: unknown) =>
      Promise.reject(new Error(`${when}, the MCP server ${how}`, { cause }));
    try {
      return await withDeadline(`${when}, the MCP server`, deadline, () =>
        Promise.race([
          link.broken.then((how) => fail(`${how}.`)),
          request().catch((error) => fail(describeFailure(error), error)),
        ]),
      );
    } catch (error) {
      throw deadline.signal.aborted
        ? error
        : new Error(messageOf(error) + link.lastWords(), { cause: (error as Error).cause });
    }
  }

  try {
    const catalog = await ask('At its start', async () => {
      await client.connect(link.transport, NO_TIMEOUT);
      const { tools } = await client.listTools(undefined, NO_TIMEOUT);
      return catalogOf(tools, client.getInstructions());
    });
    const call: Toolbox['call'] = (name, args) =>
      ask(`In ${name}`, async () => {
        try {
          return outputOf(await client.callTool({ name, arguments: args }, NO_TIMEOUT), app);
        } catch (error) {
          // The server answered, and said no. That is the tool's error, as it would be for a real host.
          // An internal error is the server's own trouble, and says nothing of the dialog.
          if (!(error instanceof ProtocolError) || error.code === INTERNAL_ERROR) throw error;
          return { result: { value: error.message, error: { code: String(error.code) } }, shown: error.message };
        }
      });
    return { catalog, call, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The handshake that most servers speak comes first: probing for the newer one stalls or ends some of them. */
export async function mcpToolbox(options: McpOptions): Promise<Toolbox> {
  try {
    return await connect(options, 'legacy');
  } catch (error) {
    const { cause } = error as Error;
    const wasDeclined = cause instanceof ProtocolError || (cause as { status?: number } | undefined)?.status === 400;
    if (!wasDeclined) throw error;
    return connect(options, 'auto');
  }
}
