import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { restoreCache, saveCache } from '@actions/cache';
import { withRuntimeToken } from './credentials.js';
import { Patience } from './patience.js';
import type { WorkflowRun } from './runner.js';

/** Named texts in the Actions cache. Keys are immutable, so each write has a new one and a read takes the newest. */
export class Cache {
  readonly #token: string;
  readonly #run: WorkflowRun;
  readonly #patience = new Patience(20);

  constructor(runtimeToken: string, run: WorkflowRun) {
    this.#token = runtimeToken;
    this.#run = run;
  }

  /** Gives nothing for a miss, a denial and an outage alike: the toolkit does not tell them apart. */
  read(name: string): Promise<{ key: string; text: string } | undefined> {
    return this.#through(name, async (file) => {
      const prefix = `${name}-run-`;
      const key = await restoreCache([file], prefix, [prefix]);
      const text = key && (await readFile(file, 'utf8').catch(() => undefined));
      return key && text !== undefined ? { key, text } : undefined;
    }).catch(() => undefined);
  }

  write(name: string, text: string): Promise<void> {
    return this.#through(name, async (file) => {
      await writeFile(file, text);
      const id = await saveCache([file], `${name}-run-${this.#run.id}-${this.#run.attempt}-${randomUUID()}`);
      if (id === -1) throw new Error('it did not take the entry; the log says why');
    });
  }

  async #through<T>(name: string, use: (file: string) => Promise<T>): Promise<T> {
    // The path is part of an entry's identity. Only a relative one is the same on every runner.
    const file = `.${name}.json`;
    await rm(file, { force: true });
    try {
      return await withRuntimeToken(this.#token, () => this.#patience.wait(() => use(file)));
    } finally {
      await rm(file, { force: true });
    }
  }
}
