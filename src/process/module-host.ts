import { once } from 'node:events';
import { existsSync } from 'node:fs';
import nodeModule from 'node:module';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../errors.js';
import type { HostReply, HostRequest } from './module-protocol.js';

const states = new Map<string, object>();

/** TypeScript that is written for a compiler imports `./tools.js` or `./tools` and means `./tools.ts`. */
function resolveTypeScriptImports(): void {
  nodeModule.registerHooks?.({
    resolve(specifier, context, next) {
      try {
        return next(specifier, context);
      } catch (error) {
        if (!specifier.startsWith('.') || !/\.[cm]?ts$/.test(context.parentURL ?? '')) throw error;
        const meant = [specifier.replace(/(\.[cm]?)js$/, '$1ts'), `${specifier}.ts`, `${specifier}/index.ts`].find(
          (path) => path !== specifier && existsSync(new URL(path, context.parentURL)),
        );
        if (!meant) throw error;
        return next(meant, context);
      }
    },
  });
}

/** Only the names leave this process: a framework's tools can refer to themselves, which JSON cannot hold. */
function toolNames(tools: unknown): string[] | undefined {
  return Array.isArray(tools) ? tools.map((tool) => String(tool?.name ?? tool)) : undefined;
}

async function answer(request: HostRequest): Promise<unknown> {
  if (request.action === 'forget') return states.delete(request.session);
  if (/\.[cm]?ts$/.test(request.file) && !process.features.typescript)
    throw new Error(`TypeScript needs Node 22.18 or later, and this is ${process.version}.`);
  const exported = await import(/* webpackIgnore: true */ pathToFileURL(request.file).href);
  const work = exported.default?.default ?? exported.default;
  if (typeof work !== 'function') throw new Error('Its default export must be a function.');
  if (request.action === 'describe') return toolNames(exported.tools);
  const { input, session } = request;
  if (session === undefined) return work(input);
  if (!states.has(session)) states.set(session, {});
  return work({ ...(input as object), state: states.get(session) });
}

export async function main(): Promise<number> {
  resolveTypeScriptImports();
  const send = (reply: HostReply) => process.send?.(reply);
  process.on('message', async (request: HostRequest) => {
    try {
      send({ id: request.id, value: await answer(request) });
    } catch (error) {
      send({ id: request.id, error: messageOf(error) });
    }
  });
  await once(process, 'disconnect');
  return 0;
}
