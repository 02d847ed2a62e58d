import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { messageOf } from '../errors.js';
import { logSafe, markdownSafe } from '../report/escape.js';
import { renderMarkdown } from '../report/markdown.js';
import { renderText } from '../report/text.js';
import type { Outcome } from '../run/job.js';
import { annotationsOf } from './annotations.js';
import type { Artifacts } from './artifacts.js';
import type { Attempts } from './attempts.js';
import type { Log } from './log.js';
import { reportName, stepId } from './names.js';
import type { Step } from './step.js';

/** Shows the verdict everywhere that needs no network: summary, outputs, log and annotations. */
export async function publish(outcome: Outcome, log: Log): Promise<Outcome> {
  const { report, dir } = outcome;
  await addToSummary(renderMarkdown(report), log);
  const outputs = {
    status: report.status,
    total: report.totals.cases,
    passed: report.totals.passed,
    failed: report.totals.failed,
    regressions: report.totals.regressions,
    'mean-overall': report.totals.meanOverall === null ? '' : Number(report.totals.meanOverall.toFixed(2)),
    'cost-usd': Number(report.usage.usd.toFixed(6)),
    'report-path': dir ? join(dir, 'report.json') : '',
    'artifact-url': '',
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  core.info(renderText(report, { color: false }));
  for (const { level, title, message, file, line } of annotationsOf(report)) {
    const annotate = level === 'error' ? core.error : core.warning;
    annotate(logSafe(message), { title: logSafe(title), file: file && logSafe(file), startLine: line });
  }
  return outcome;
}

/** A failed upload only warns: the verdict is out already, and stands. */
export async function uploadReports(
  { dir }: Outcome,
  { artifacts, attempts }: { artifacts: Artifacts; attempts: Attempts },
  step: Step,
): Promise<void> {
  const { run, inputs, log } = step;
  if (!dir) return;
  try {
    const { id, renamed } = await artifacts.upload(
      reportName(stepId(step), run.attempt),
      dir,
      inputs['retention-days'],
    );
    const url = `${run.url}/artifacts/${id}`;
    core.setOutput('artifact-url', url);
    if (renamed) await attempts.markAmbiguous();
    await addToSummary(`[Download the full reports](${url})`, log);
  } catch (error) {
    log.warn(`The reports could not be uploaded (${messageOf(error)}). The verdict stands. They are in ${dir}.`);
    await addToSummary('', log);
  }
}

export async function publishCrash(message: string, log: Log): Promise<void> {
  log.error(`golden-eval could not finish: ${message}`);
  await addToSummary('## golden-eval: error', log);
  core.setOutput('status', 'error');
}

async function addToSummary(markdown: string, log: Log): Promise<void> {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  const notes = log.takeNotes().map((note) => `> ${markdownSafe(note)}`);
  try {
    await appendFile(file, `${[markdown, ...notes].join('\n\n')}\n\n`);
  } catch (error) {
    log.warn(`The job summary could not be written (${messageOf(error)}). The verdict is in this log.`);
  }
}
