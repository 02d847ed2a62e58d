import { Budget } from '../../model/budget.js';
import type { Progress } from '../../records/progress.js';
import type { Trial } from '../../records/trial.js';
import type { Redacted } from '../../redact/redactor.js';
import type { Case } from '../../suite/suite.js';
import { hasVerdict } from '../../verdict/fold-trials.js';
import type { Journal } from '../files/journal.js';
import type { Prepared } from '../prepare/prepare.js';
import { emptyTrial, gradeControl, playTrial } from './play-trial.js';
import { openProviders, type Providers } from './providers.js';
import { type Recalled, slotKey } from './resume.js';

/** One piece of paid work. */
export interface Slot {
  item: Case;
  purpose: 'planned' | 'further' | 'control';
  number: number;
}

export interface Filled extends Slot {
  trial: Trial;
  /** The tries of earlier attempts, which ended without a verdict. */
  earlier: Trial[];
}

/** Two machines that shared a folder can have left two verdicts. */
const verdictAmong = (tries: readonly Trial[]) =>
  tries.find(({ status }) => status === 'failed') ?? tries.find(hasVerdict);

/** Plays trials side by side, under one budget. */
export class Session {
  readonly budget: Budget;
  readonly standIns: Set<string>;
  readonly #providers: Providers;
  readonly #prepared: Prepared;
  readonly #journal: Journal;
  readonly #tries: Recalled['tries'];
  #planned = 0;
  #done = 0;

  constructor(prepared: Prepared, journal: Journal, recalled: Recalled) {
    const { job } = prepared;
    this.#prepared = prepared;
    this.#journal = journal;
    this.#tries = recalled.tries;
    this.standIns = recalled.standIns;
    this.budget = new Budget(prepared.caps, (usage) => this.#note({ usage }), recalled.usage);
    this.#providers = openProviders(prepared, this.budget);
    const interrupt = () => this.budget.stop('The run was interrupted.');
    if (job.signal.aborted) interrupt();
    job.signal.addEventListener('abort', interrupt);
  }

  /** Starts them in the order given. A slot that has a verdict keeps it; every other gets a trial, if only an unplayed one. */
  async play(slots: readonly Slot[]): Promise<Filled[]> {
    const { job, suite } = this.#prepared;
    const triesAt = ({ item, purpose, number }: Slot) =>
      this.#tries.get(slotKey(item.id, purpose === 'control', number)) ?? [];
    const trials = new Map<Slot, Trial | undefined>(slots.map((slot) => [slot, verdictAmong(triesAt(slot))]));
    const open = slots.filter((slot) => !trials.get(slot));
    this.#planned += open.length;
    // The players share one iterator, since a waiting promise for each slot would weigh as much as its result.
    const queue = open.values();
    const player = async () => {
      for (const slot of queue) trials.set(slot, await this.#playOne(slot));
    };
    await Promise.all(Array.from({ length: job.concurrency ?? suite.config.concurrency }, player));
    return slots.map((slot) => ({
      ...slot,
      trial: trials.get(slot) as Trial,
      earlier: triesAt(slot).filter((tried) => !hasVerdict(tried)),
    }));
  }

  async #playOne({ item, purpose, number }: Slot): Promise<Trial> {
    const { job } = this.#prepared;
    const play = purpose === 'control' ? gradeControl : playTrial;
    // Once the run has stopped, no server is started and no deployed app called for a trial that cannot end.
    const trial = this.budget.stopReason
      ? emptyTrial(number)
      : await play(item, number, this.#prepared, this.#providers);
    if (purpose === 'further') trial.further = true;
    for (const [role, { standIn }] of Object.entries(this.#providers)) {
      if (!standIn || this.standIns.has(role)) continue;
      this.standIns.add(role);
      this.#note({ standIn: role });
    }
    if (trial.status !== 'not_run') this.#note({ case: item.id, control: purpose === 'control' || undefined, trial });
    const ended = {
      id: item.id,
      purpose,
      status: trial.status,
      overall: trial.scores?.overall,
      reason: trial.reasons[0],
    };
    const progress: Progress = {
      done: ++this.#done,
      planned: this.#planned,
      usd: this.budget.settledUsd,
      trial: ended,
    };
    // Its only text is from the trial, which is redacted.
    job.onProgress(progress as Redacted<Progress>);
    return trial;
  }

  /** Work that cannot be kept is not paid for. */
  #note(entry: Parameters<Journal['add']>[0]): void {
    this.#journal.add(entry);
    if (this.#journal.failure) this.budget.stop(this.#journal.failure);
  }
}
