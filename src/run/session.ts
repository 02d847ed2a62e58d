import pLimit, { type LimitFunction } from 'p-limit';
import { Budget } from '../model/budget.js';
import type { Trial } from '../records/trial.js';
import type { Case } from '../suite/suite.js';
import { emptyTrial, gradeControl, playTrial } from './play-trial.js';
import type { Prepared } from './prepare.js';
import { openProviders, type Providers } from './providers.js';

/** One piece of paid work. */
export interface Slot {
  item: Case;
  purpose: 'planned' | 'further' | 'control';
  number: number;
}

/** Plays trials side by side, under one budget. */
export class Session {
  readonly budget: Budget;
  readonly providers: Providers;
  readonly #prepared: Prepared;
  readonly #limit: LimitFunction;
  #planned = 0;
  #done = 0;

  constructor(prepared: Prepared) {
    const { job, suite } = prepared;
    this.#prepared = prepared;
    this.#limit = pLimit(job.concurrency ?? suite.config.concurrency);
    this.budget = new Budget(suite.config.budget);
    this.providers = openProviders(prepared, this.budget);
    const interrupt = () => this.budget.stop('The run was interrupted.');
    if (job.signal.aborted) interrupt();
    job.signal.addEventListener('abort', interrupt);
  }

  /** Starts them in the order given. Every slot gets a trial, if only one that says it was not run. */
  async play(slots: readonly Slot[]): Promise<Map<Slot, Trial>> {
    this.#planned += slots.length;
    return new Map(await this.#limit.map(slots, async (slot) => [slot, await this.#playOne(slot)] as const));
  }

  async #playOne({ item, purpose, number }: Slot): Promise<Trial> {
    const { job, redactor } = this.#prepared;
    const play = purpose === 'control' ? gradeControl : playTrial;
    // Once the run has stopped, no server is started and no deployed app called for a trial that cannot end.
    const trial = this.budget.stopReason
      ? emptyTrial(number)
      : await play(item, number, this.#prepared, this.providers);
    if (purpose === 'further') trial.further = true;
    const ended = {
      caseId: item.id,
      purpose,
      status: trial.status,
      overall: trial.scores?.overall,
      reason: trial.reasons[0],
    };
    job.onProgress(
      redactor.record({ done: ++this.#done, planned: this.#planned, usd: this.budget.settledUsd, trial: ended }),
    );
    return trial;
  }
}
