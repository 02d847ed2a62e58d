import { messageOf } from '../errors.js';
import type { Job, Outcome, Task } from '../run/job.js';
import { perform } from '../run/perform.js';
import { unlessCancelled } from './patience.js';
import { publish, uploadReports } from './publish.js';
import { openServices } from './services.js';
import type { Step } from './step.js';

export async function paidRun(job: Job, step: Step): Promise<Outcome> {
  const { run, inputs, credentials, log } = step;
  const manual = run.event === 'workflow_dispatch';
  if (inputs['accept-baseline'] && !manual) {
    log.warn('The input accept-baseline was ignored: only a manual run (workflow_dispatch) can accept a baseline.');
  }
  const services = openServices(step, job.signal);
  const accept = manual && inputs['accept-baseline'];
  const task = await unlessCancelled(job.signal, async () => services?.attempts.findEarlier()).then(
    (resume): Task => ({ mode: 'run', store: services?.store, accept, resume }),
    (error): Task => ({ mode: 'stop', status: 'error', reason: messageOf(error) }),
  );
  const outcome = await perform({ ...job, env: { ...job.env, OPENAI_EVAL_API_KEY: credentials.apiKey } }, task);
  await publish(outcome, log);
  // Side by side, since a cancelled job has only seconds left.
  if (services)
    await Promise.all([services.attempts.keep(outcome.report, job.outDir), uploadReports(outcome, services, step)]);
  return outcome;
}
