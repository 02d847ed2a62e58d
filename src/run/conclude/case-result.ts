import type { CaseResult } from '../../records/report.js';
import type { Case } from '../../suite/suite.js';
import { foldScores, foldStatus } from '../../verdict/fold-trials.js';
import type { Scoped } from '../prepare/prepare.js';

export type CaseWork = Pick<CaseResult, 'trials' | 'controls' | 'earlierErrors'>;

export function caseResult(item: Case, { identity }: Scoped, work: CaseWork): CaseResult {
  const { id, kind, description, source, question, thresholds } = item;
  return {
    id,
    kind,
    description,
    file: source.file,
    rubric: question?.rubric?.id,
    expectedBehavior: question?.expectedBehavior,
    thresholds,
    criteria: question?.criteria ?? {},
    definition: identity.definitionOf(item),
    status: foldStatus(work.trials, kind),
    scores: foldScores(work.trials),
    ...work,
  };
}
