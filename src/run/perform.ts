import { messageOf } from '../errors.js';
import { buildReport, findingsOf, type Setting } from './build-report.js';
import { createRunFolder, refuseExisting } from './folders.js';
import type { Job, Outcome, Task } from './job.js';
import { priceNotices } from './plan.js';
import { type Prepared, prepareJob } from './prepare.js';
import { redactorFor } from './secrets.js';
import { writeReports } from './write-reports.js';

function check(prepared: Prepared): Outcome {
  const { suite, cases, startedAt } = prepared;
  const warnings = priceNotices(suite.config, cases, startedAt.slice(0, 10)).map(({ message }) => message);
  return { report: buildReport(prepared, { status: 'checked', warnings }) };
}

/** The one way into the engine. Never throws: whatever goes wrong is the report's status. */
export async function perform(job: Job, task: Task): Promise<Outcome> {
  let setting: Setting = { job, startedAt: new Date().toISOString(), redactor: redactorFor(job) };
  let outcome: Outcome;
  let mayWrite = false;
  try {
    if (job.outDir) refuseExisting(job.outDir);
    mayWrite = Boolean(job.outDir);
    if (task.mode === 'stop')
      outcome = { report: buildReport(setting, { status: task.status, reasons: [task.reason] }) };
    else {
      const prepared = prepareJob(job, setting.startedAt);
      setting = prepared;
      // Loaded here, so that a free check never loads the model client.
      outcome = task.mode === 'run' ? await (await import('./run-suite.js')).runSuite(prepared, task) : check(prepared);
    }
  } catch (error) {
    outcome = { report: buildReport(setting, findingsOf(error)) };
  }

  const { report } = outcome;
  try {
    const dir = outcome.dir ?? (mayWrite ? createRunFolder(job.config, job.outDir, setting.startedAt) : undefined);
    if (dir) writeReports(dir, report);
    return { report, dir };
  } catch (error) {
    const reason = setting.redactor.text(`The reports could not be written: ${messageOf(error)}`);
    const status = report.status === 'failed' || report.status === 'blocked' ? report.status : 'error';
    return { report: { ...report, status, reasons: [...report.reasons, reason] } };
  }
}
