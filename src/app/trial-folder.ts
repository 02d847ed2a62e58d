import { randomUUID } from 'node:crypto';
import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

export interface TrialFolder {
  variables: { TRIAL_ID: string; CASE_ID: string; TRIAL_DIR?: string; FIXTURE?: string };
  remove(): Promise<void>;
}

/** The fixture is copied, so that a server that writes to it changes neither the repository nor another trial. */
export async function createTrialFolder(
  caseId: string,
  needsFolder: boolean,
  fixture: string | undefined,
): Promise<TrialFolder> {
  const variables: TrialFolder['variables'] = { TRIAL_ID: randomUUID(), CASE_ID: caseId };
  if (!needsFolder && !fixture) return { variables, async remove() {} };
  const home = await mkdtemp(join(tmpdir(), 'golden-eval-trial-'));
  variables.TRIAL_DIR = join(home, 'trial');
  await mkdir(variables.TRIAL_DIR);
  if (fixture) {
    variables.FIXTURE = join(home, 'fixture', basename(fixture));
    await cp(fixture, variables.FIXTURE, { recursive: true, dereference: true });
  }
  // A folder that is still in use changes nothing about what the dialog showed.
  const remove = () => rm(home, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  return { variables, remove };
}
