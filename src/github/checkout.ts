import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

/** The HEAD of the checkout that holds the config, and of the workspace: a job may have several. */
export async function checkedOutCommits(config: string): Promise<string[]> {
  const folders = new Set([dirname(config), ...(existsSync('.git') ? ['.'] : [])]);
  const heads = await Promise.all([...folders].map(headOf));
  return heads.filter((head) => head !== undefined);
}

async function headOf(cwd: string): Promise<string | undefined> {
  try {
    // In a container job the checkout belongs to another user.
    const { stdout } = await promisify(execFile)('git', ['-c', 'safe.directory=*', 'rev-parse', 'HEAD'], { cwd });
    return stdout.trim();
  } catch {
    return undefined;
  }
}
