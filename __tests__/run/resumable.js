import { caseIdOf, checked, many, scenario, serverFault } from '../cli/scenario.js';

export const JOURNAL = 'out/journal.jsonl';
export const statuses = ({ report }) => report.cases.map(({ status }) => status);
export const asked = ({ appRequests }) => appRequests.map(({ user }) => user);

/** Plays one trial at a time into `out`. The models follow `script`, which each attempt replaces. */
export async function resumable({ config, ...options } = {}) {
  let script;
  let child;
  const suite = await scenario({
    cases: many(3, checked),
    config: { concurrency: 1, ...config },
    app: (request) => script.app?.(request, child) ?? 'You said it',
    judge: (request) => script.judge?.(request) ?? { score: 9 },
    ...options,
  });
  const attempt = (args, handlers = {}) => {
    script = handlers;
    return suite.run(args, { onStart: (started) => (child = started) });
  };
  return {
    ...suite,
    attempt,
    start: (handlers, args = []) => attempt(['--out-dir', 'out', ...args], handlers),
    resume: (handlers, args = []) => attempt(['--resume', 'out', ...args], handlers),
  };
}

const at = (id, answer) => (request, child) => (caseIdOf(request) === id ? answer(child) : undefined);
export const outageAt = (id) => at(id, () => serverFault());
export const signalAt = (id, signal) => at(id, (child) => ({ http: () => child.kill(signal) }));
