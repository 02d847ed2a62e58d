import type { BaselineStore } from '../run/job.js';
import { Artifacts } from './artifacts.js';
import { GitHubBaselineStore } from './baseline-store.js';
import { Cache } from './cache.js';
import type { Credentials } from './credentials.js';
import { History } from './history.js';
import type { Log } from './log.js';
import type { WorkflowRun } from './runner.js';

interface Setting {
  run: WorkflowRun;
  credentials: Credentials;
  config: string;
  signal: AbortSignal;
  log: Log;
}

/** The way in to the cache, artifact and REST clients. Import it lazily: they are large, and only a paid run needs them. */
export function openServices(setting: Setting): { store: BaselineStore; artifacts: Artifacts } | undefined {
  const { run, credentials, config, signal, log } = setting;
  const { runtimeToken, githubToken } = credentials;
  if (!runtimeToken) {
    log.warn(
      'ACTIONS_RUNTIME_TOKEN is not set, so this is no GitHub runner: no baseline is compared or stored, and no report is uploaded.',
    );
    return undefined;
  }
  const artifacts = new Artifacts(runtimeToken);
  const history = new History(run, githubToken, log);
  const store = new GitHubBaselineStore({
    config,
    cache: new Cache(runtimeToken, run),
    artifacts,
    history,
    signal,
    log,
  });
  return { store, artifacts };
}
