import { randomBytes } from 'node:crypto';
import client from '@actions/artifact';
import { glob } from 'tinyglobby';
import { messageOf } from '../errors.js';
import { whileCollecting } from '../run/heap.js';
import { withRuntimeToken } from './credentials.js';
import { ServiceTimeout } from './service-timeout.js';

const SUFFIX_MARK = '--';

/** Whether `upload` could have given this name to an artifact that asked for `wanted`. */
export function isNamed(name: string, wanted: string): boolean {
  return name === wanted || name.startsWith(`${wanted}${SUFFIX_MARK}`);
}

/** Uploads to the current workflow run. */
export class Artifacts {
  readonly #token: string;
  readonly #timeout = new ServiceTimeout(60);

  constructor(runtimeToken: string) {
    this.#token = runtimeToken;
  }

  /** Without `retentionDays` it is kept as long as the repository allows. */
  async upload(name: string, folder: string, retentionDays?: number): Promise<{ id?: number; renamed: boolean }> {
    const files = await glob('**', { cwd: folder, absolute: true });
    const send = (as: string) =>
      withRuntimeToken(this.#token, () =>
        whileCollecting(() => this.#timeout.wait(() => client.uploadArtifact(as, files, folder, { retentionDays }))),
      );
    try {
      return { id: (await send(name)).id, renamed: false };
    } catch (error) {
      // Names are unique in a run, and another job, matrix leg or attempt has this one.
      if (!messageOf(error).includes('(409)')) throw error;
      const { id } = await send(`${name}${SUFFIX_MARK}${randomBytes(4).toString('hex')}`);
      return { id, renamed: true };
    }
  }
}
