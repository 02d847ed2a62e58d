import type { Bindings, SuiteFacts } from '../records/report.js';
import type { Redactor } from '../redact/redactor.js';
import { loadSuite } from '../suite/load-suite.js';
import { selectCases } from '../suite/select.js';
import type { Suite } from '../suite/suite.js';
import { bindingsOf } from './bindings.js';
import type { Job } from './job.js';
import { type Planned, planOf } from './plan.js';
import { redactorFor } from './secrets.js';

/** A suite that has loaded, and the part of it that a job is about. */
export interface Prepared {
  job: Job;
  startedAt: string;
  suite: Suite;
  cases: Planned[];
  redactor: Redactor;
  bindings: Bindings;
  facts: SuiteFacts;
}

export function prepareJob(job: Job, startedAt: string): Prepared {
  const suite = loadSuite(job.config);
  const { config } = suite;
  const cases = selectCases(suite.cases, job.selection).map((item) => ({
    item,
    repetitions: job.repetitions ?? item.repetitions ?? config.repetitions,
  }));
  const facts: SuiteFacts = {
    config: suite.source.file,
    totalCases: suite.cases.length,
    app: { type: 'model', model: config.app.model, standIn: false },
    judge: config.judge && { model: config.judge.model, standIn: false },
    rubrics: [...suite.rubrics].map(([id, { scores, overall }]) => ({ id, scores, overall })),
    budget: { maxUsd: config.budget.maxUsd, maxRequests: config.budget.maxRequests },
    plan: planOf(suite, cases),
  };
  return { job, startedAt, suite, cases, redactor: redactorFor(job, config), bindings: bindingsOf(suite), facts };
}
