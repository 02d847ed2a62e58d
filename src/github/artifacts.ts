import { randomBytes } from 'node:crypto';
import client from '@actions/artifact';
import { glob } from 'tinyglobby';
import { messageOf } from '../errors.js';
import { withRuntimeToken } from './credentials.js';

const SUFFIX_MARK = '--';

/** Whether `upload` could have given this name to an artifact that asked for `wanted`. */
export function isNamed(name: string, wanted: string): boolean {
  return name === wanted || name.startsWith(`${wanted}${SUFFIX_MARK}`);
}

/** Uploads to the current workflow run. */
export class Artifacts {
  readonly #token: string;

  constructor(runtimeToken: string) {
    this.#token = runtimeToken;
  }

  /** Returns the artifact's id. Without `retentionDays` it is kept as long as the repository allows. */
  async upload(name: string, folder: string, retentionDays?: number): Promise<number | undefined> {
    const files = await glob('**', { cwd: folder, absolute: true });
    const send = (as: string) =>
      withRuntimeToken(this.#token, async () => (await client.uploadArtifact(as, files, folder, { retentionDays })).id);
    try {
      return await send(name);
    } catch (error) {
      // Names are unique in a run, and another job, matrix leg or attempt has this one.
      if (!messageOf(error).includes('(409)')) throw error;
      return send(`${name}${SUFFIX_MARK}${randomBytes(4).toString('hex')}`);
    }
  }
}
