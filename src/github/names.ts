import { createHash } from 'node:crypto';
import { relative, sep } from 'node:path';
import type { Kind } from '../records/status.js';
import type { WorkflowRun } from './runner.js';

/** Readable, legal in cache keys and artifact names, and the same for every spelling of the config's path. */
function configId(config: string): string {
  const path = relative('.', config).replaceAll(sep, '/');
  const hash = createHash('sha256').update(path).digest('hex').slice(0, 8);
  return `${slug(path.replace(/\.[^./]*$/, '').replace(/golden-eval$/, '')) || 'root'}-${hash}`;
}

function slug(text: string): string {
  return text.slice(-60).replace(/\W+/g, '-').replace(/^-|-$/g, '');
}

export function baselineName(config: string, kind: Kind): string {
  return `golden-eval-baseline-${configId(config)}-${kind}`;
}

/** A run that only carries a part forward stores it under this name, where it cannot bury a newer one. */
export function copyName(baseline: string): string {
  return `${baseline}-copy`;
}

export function reportName(config: string, kind: Kind | undefined, run: WorkflowRun): string {
  return `golden-eval-report-${configId(config)}-${kind ?? 'all'}-${slug(run.job)}-attempt-${run.attempt}`;
}
