import type { Credentials } from './credentials.js';
import type { Inputs } from './inputs.js';
import type { Log } from './log.js';
import type { WorkflowRun } from './runner.js';

/** One use of the action in a workflow. */
export interface ActionStep {
  run: WorkflowRun;
  inputs: Inputs;
  credentials: Credentials;
  log: Log;
}
