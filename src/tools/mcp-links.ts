import { setTimeout as sleep } from 'node:timers/promises';
import {
  ReadBuffer,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { rootCause } from '../errors.js';
import { LIMITS, megabytes } from '../limits.js';
import { Child } from '../process/child.js';
import type { McpConfig } from '../suite/schema/app.js';

/** The way to a server, and what the client cannot tell about its failing. */
export interface Link {
  transport: Transport;
  /** Settles if the link breaks, with a phrase that completes "The MCP server …". */
  broken: Promise<string>;
  lastWords(): string;
  end(): Promise<void>;
}

const TOO_LARGE = `sent a message larger than the limit of ${megabytes(LIMITS.replyBytes)}`;
/** A chatty server is drained. This much without a message is a loop, which would take a core until the timeout. */
const FLOOD_BYTES = 64 * LIMITS.replyBytes;

/** Settles when the server has written too much error output since it last said anything. */
function flooded(child: Child): Promise<string> {
  let size = 0;
  child.process.stdout?.on('data', () => {
    size = 0;
  });
  return new Promise((resolve) => {
    child.process.stderr?.on('data', (text: string) => {
      size += text.length;
      if (size <= FLOOD_BYTES) return;
      resolve('flooded its error output and gave no answer');
      child.kill();
    });
  });
}

/** The SDK's own transport ends only the process that it started, and does not say how one ended. */
function stdioLink({ command = '', args, env }: McpConfig, cwd: string): Link {
  const child = new Child(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env }, stdio: 'pipe' });
  const buffer = new ReadBuffer({ maxBufferSize: LIMITS.replyBytes });
  const transport: Transport = {
    async start() {},
    async send(message) {
      child.process.stdin?.write(serializeMessage(message));
    },
    async close() {
      transport.onclose?.();
    },
  };
  const overflowed = new Promise<string>((resolve) => {
    child.process.stdout?.on('data', (chunk: Buffer) => {
      try {
        buffer.append(chunk);
      } catch {
        resolve(TOO_LARGE);
      }
      for (;;) {
        try {
          const message = buffer.readMessage();
          if (!message) return;
          transport.onmessage?.(message);
        } catch {
          // A line of JSON that is no message, such as a log entry.
        }
      }
    });
  });
  return {
    transport,
    broken: Promise.race([overflowed, flooded(child), child.ended]),
    lastWords: () => child.lastWords,
    end: () => child.stop(),
  };
}

function httpLink({ url = '', headers }: McpConfig): Link {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('`app.mcp.url` must start with http:// or https:// and name a host.');
  let markBroken: (cause: string) => void;
  const broken = new Promise<string>((resolve) => {
    markBroken = resolve;
  });
  // When a reply's stream breaks, the client only waits for its timeout.
  const watchedFetch = async (address: string | URL, init?: RequestInit) => {
    const response = await fetch(address, init);
    if (!response.body || init?.method !== 'POST') return response;
    let size = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        size += chunk.length;
        if (size > LIMITS.replyBytes) {
          markBroken(TOO_LARGE);
          controller.terminate();
        } else controller.enqueue(chunk);
      },
    });
    response.body
      .pipeTo(counter.writable)
      .catch((error) => error && markBroken(`broke off its reply (${rootCause(error).message})`));
    return new Response(counter.readable, response);
  };
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch: watchedFetch });
  const end = () =>
    Promise.race([transport.terminateSession().catch(() => {}), sleep(1000, undefined, { ref: false })]);
  return { transport, broken, lastWords: () => '', end };
}

export function openLink(settings: McpConfig, cwd: string): Link {
  return settings.url ? httpLink(settings) : stdioLink(settings, cwd);
}
