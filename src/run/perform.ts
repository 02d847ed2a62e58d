import { setMaxListeners } from 'node:events';
import { describeProblem, messageOf, Refusal } from '../errors.js';
import { problemAt } from '../suite/files/entry.js';
import { loadSuite } from '../suite/load-suite.js';
import { buildReport, findingsOf, type Setting } from './conclude/build-report.js';
import { CHECK_DISK, createRunFolder, refuseExisting } from './files/folders.js';
import { readJournal } from './files/journal.js';
import { writeReports } from './files/write-reports.js';
import { keepHeapSmall } from './heap.js';
import type { Job, Outcome, Task } from './job.js';
import { resumedJob } from './play/resume.js';
import { toolProblems } from './prepare/inspect-app.js';
import { staleLockProblems, writeLock } from './prepare/lock.js';
import { priceNotices } from './prepare/plan.js';
import { appOf, type Prepared, prepareJob } from './prepare/prepare.js';
import { redactorFor } from './prepare/secrets.js';
import { suiteWarnings } from './prepare/suite-warnings.js';

async function performPrepared(prepared: Prepared, task: Exclude<Task, { mode: 'stop' | 'merge' }>): Promise<Outcome> {
  const { suite, cases, inspection } = prepared;
  const problems = toolProblems(suite, inspection);
  const stale = task.mode === 'lock' ? [] : staleLockProblems(prepared);
  if (task.mode === 'run' && inspection.skipped) {
    problems.push(
      problemAt(suite.source, ['app'], `${inspection.skipped}. In a workflow, pass it to this step in \`env\`.`),
    );
  }
  const recordings = task.mode === 'replay' ? await task.recordings() : undefined;
  if (!recordings && problems.length + stale.length > 0) throw new Refusal([...problems, ...stale]);
  // Loaded here, so that a free command never loads the model client.
  if (task.mode === 'run') return (await import('./run-suite.js')).runSuite(prepared, task);

  const warnings = priceNotices(suite.config, cases).map(({ message }) => message);
  if (task.mode === 'check' || (task.mode === 'replay' && task.standsForCheck))
    warnings.push(...suiteWarnings(prepared));
  if (inspection.skipped) warnings.push(`The app's connection was skipped, since ${inspection.skipped}.`);
  if (task.mode === 'replay' && recordings) {
    const { replaySuite } = await import('./replay.js');
    if (!task.standsForCheck) warnings.push(...stale.map(describeProblem));
    return replaySuite(prepared, recordings, warnings, task.standsForCheck ? [...problems, ...stale] : problems);
  }
  const reasons = task.mode === 'lock' ? writeLock(prepared) : [];
  if (task.mode === 'replay')
    reasons.push('There is no recording of an accepted run to replay, so the suite was only checked.');
  return { report: buildReport(prepared, { status: 'checked', reasons, warnings }) };
}

/** Fills in `setting` as it learns more, so that a refusal is reported with all that is known by then. */
async function attempt(setting: Setting, task: Task): Promise<Outcome> {
  if (task.mode === 'stop') return { report: buildReport(setting, { status: task.status, reasons: [task.reason] }) };
  if (task.mode === 'run' && task.resume) {
    const earlier = readJournal(task.resume);
    Object.assign(setting, { job: resumedJob(setting.job, earlier.head), startedAt: earlier.head.startedAt, earlier });
  }
  const suite = loadSuite(setting.job.config);
  setting.redactor = redactorFor(setting.job, suite.config);
  if (task.mode === 'merge') return (await import('./merge.js')).mergeShards(setting, suite, task);
  const app = appOf(suite, setting.job, task);
  try {
    return await performPrepared(Object.assign(setting, await prepareJob(setting, suite, app)), task);
  } finally {
    await app.close();
  }
}

/** The one way into the engine. Never throws: whatever goes wrong is the report's status. */
export async function perform(job: Job, task: Task): Promise<Outcome> {
  const setting: Setting = { job, startedAt: new Date().toISOString(), redactor: redactorFor(job) };
  setMaxListeners(0, job.signal);
  if (task.mode === 'run' || task.mode === 'merge') keepHeapSmall();
  let outcome: Outcome;
  let mayWrite = false;
  try {
    if (job.outDir) refuseExisting(job.outDir);
    mayWrite = Boolean(job.outDir);
    outcome = await attempt(setting, task);
  } catch (error) {
    outcome = { report: buildReport(setting, findingsOf(error)) };
  }

  const { report } = outcome;
  try {
    const dir = outcome.dir ?? (mayWrite ? createRunFolder(job.config, job.outDir, setting.startedAt) : undefined);
    if (dir) writeReports(dir, report);
    return { report, dir };
  } catch (error) {
    const reason = setting.redactor.text(`The reports could not be written (${messageOf(error)}). ${CHECK_DISK}`);
    const status = report.status === 'failed' || report.status === 'blocked' ? report.status : 'error';
    return { report: { ...report, status, reasons: [...report.reasons, reason] } };
  }
}
