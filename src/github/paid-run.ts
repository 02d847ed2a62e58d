import { messageOf } from '../errors.js';
import type { Acceptance, Job, Outcome, Task } from '../run/job.js';
import { perform } from '../run/perform.js';
import { unlessCancelled } from './patience.js';
import { publish, uploadReports } from './publish.js';
import { openServices, type Services } from './services.js';
import { shardReports } from './shard-reports.js';
import type { Step } from './step.js';

async function taskFor(
  step: Step,
  services: Services | undefined,
  accept: Acceptance,
  signal: AbortSignal,
): Promise<Task> {
  const store = services?.store;
  if (step.inputs.mode === 'merge') {
    return { mode: 'merge', store, accept, shards: async () => (services ? shardReports(services, step) : []) };
  }
  try {
    return {
      mode: 'run',
      store,
      accept,
      resume: await unlessCancelled(signal, async () => services?.attempts.findEarlier()),
    };
  } catch (error) {
    return { mode: 'stop', status: 'error', reason: messageOf(error) };
  }
}

/** A paid run, or the merge of one that was sharded. */
export async function paidRun(job: Job, step: Step): Promise<Outcome> {
  const { run, inputs, credentials, log } = step;
  const manual = run.event === 'workflow_dispatch';
  if (inputs['accept-baseline'] && !manual) {
    log.warn('The input accept-baseline was ignored: only a manual run (workflow_dispatch) can accept a baseline.');
  }
  const services = openServices(step, job.signal);
  const accept = manual && inputs['accept-baseline'];
  const task = await taskFor(step, services, accept, job.signal);
  const outcome = await perform({ ...job, env: { ...job.env, OPENAI_EVAL_API_KEY: credentials.apiKey } }, task);
  services?.store.logUnreportedWarnings();
  await publish(outcome, log);
  // Side by side, since a cancelled job has only seconds left.
  if (services)
    await Promise.all([services.attempts.keep(outcome.report, job.outDir), uploadReports(outcome, services, step)]);
  return outcome;
}
