import { AppUnderTest } from '../app/app-under-test.js';
import type { Bindings, SuiteFacts } from '../records/report.js';
import type { Redactor } from '../redact/redactor.js';
import { selectCases } from '../suite/select.js';
import type { Case, Suite } from '../suite/suite.js';
import { bindingsOf } from './bindings.js';
import { type Inspection, inspectApp } from './inspect-app.js';
import type { Job } from './job.js';
import type { Earlier } from './journal.js';
import { type Planned, planOf } from './plan.js';

/** As much as is known of a job before its suite has loaded. */
export interface Started {
  job: Job;
  startedAt: string;
  /** What an earlier attempt at this run left. */
  earlier?: Earlier;
  redactor: Redactor;
}

/** A suite that has loaded, its app, and the cases that the job is about. */
export interface Prepared extends Started {
  suite: Suite;
  app: AppUnderTest;
  inspection: Inspection;
  cases: Planned[];
  bindings: Bindings;
  facts: SuiteFacts;
}

export function appOf({ root, config, instructions }: Suite, { env, signal }: Job): AppUnderTest {
  return new AppUnderTest({ root, config, instructions: [...instructions.values()], env, signal });
}

export async function prepareJob(started: Started, suite: Suite, app: AppUnderTest): Promise<Prepared> {
  const { job, redactor } = started;
  const { config } = suite;
  const cases = selectCases(suite.cases, job.selection).map((item) => ({
    item,
    repetitions: job.repetitions ?? item.repetitions ?? config.repetitions,
  }));
  const inspection = await inspectApp(suite, app, suite.cases[0] as Case, redactor);
  const { model, http, module } = config.app;
  const facts: SuiteFacts = {
    config: suite.source.file,
    totalCases: suite.cases.length,
    selection: job.selection,
    app: {
      type: model ? 'model' : http ? 'http' : 'module',
      name: model ?? http?.url ?? module ?? '',
    },
    judge: config.judge?.model,
    standIns: [],
    rubrics: [...suite.rubrics].map(([id, { scores, overall }]) => ({ id, scores, overall })),
    budget: { maxUsd: config.budget.maxUsd, maxRequests: config.budget.maxRequests },
    plan: planOf(suite, cases),
  };
  return { ...started, suite, app, inspection, cases, bindings: bindingsOf(suite, inspection.contract), facts };
}
