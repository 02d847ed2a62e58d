import type { AppUnderTest } from '../../app/app-under-test.js';
import { nextMessage } from '../../dialog/simulated-user.js';
import { RunStopped } from '../../errors.js';
import { canonicalJson, shortHash } from '../../hash.js';
import type { Identity } from '../../identity/identity.js';
import { Budget } from '../../model/budget.js';
import type { Provider } from '../../model/provider.js';
import type { StoredDialog } from '../../records/dialog.js';
import type { JournalEntry, JudgeEntry } from '../../records/journal.js';
import type { Progress } from '../../records/progress.js';
import type { Trial } from '../../records/trial.js';
import type { Mask } from '../../redact/mask.js';
import type { Redacted, Redactor } from '../../redact/redactor.js';
import type { BudgetConfig } from '../../suite/schema/config.js';
import type { Case, Question, Suite } from '../../suite/suite.js';
import type { Journal } from '../files/journal.js';
import type { Job } from '../job.js';
import type { ModelsInUse } from '../prepare/plan.js';
import { type CheckContext, checkRaw, checkStored } from './check.js';
import { judgeDialog, needsJudge } from './judge-dialog.js';
import { play, type RawDialog } from './play.js';
import { openProviders, type Providers } from './providers.js';
import { isMaskedWith, redactAgain, redactDialog } from './redact-dialog.js';
import { type EarlierDialog, EarlierWork } from './resume.js';
import { emptyTrial, startStage, trialOf, unusableTrial } from './trial.js';

/** One trial to have. */
export interface TrialPlan {
  item: Case;
  purpose: Progress['trial']['purpose'];
  number: number;
  /** A dialog to grade, in place of playing one. */
  given?: { written: RawDialog } | { dialogId: string };
  /** Only the judge is to grade the given dialog. */
  skipsChecks?: boolean;
}

export interface TrialResult extends TrialPlan {
  trial: Trial;
  /** The tries of earlier attempts that could not be used. */
  earlier?: Trial[];
}

export interface TrialContext {
  job: Job;
  suite: Suite;
  identity: Identity;
  redactor: Redactor;
  caps: BudgetConfig;
  models: ModelsInUse;
  app: AppUnderTest;
}

interface Played extends EarlierDialog {
  dialog: StoredDialog;
  /** The mask that hid its values, if it was made in this process. */
  mask?: Mask;
}

/** Two machines that shared a folder can have left two verdicts. */
const worstOf = (trials: readonly Trial[]) => trials.find(({ status }) => status === 'failed') ?? trials[0];

const FREE = { requests: [], durationMs: 0 };

/** Works out which dialogs and grades a list of trials lacks, and gets those, side by side and under one budget. */
export class TrialRunner {
  readonly budget: Budget;
  readonly standIns: Set<string>;
  readonly #context: TrialContext;
  readonly #checking: CheckContext;
  readonly #providers: Providers;
  readonly #journal: Journal | undefined;
  readonly #earlier: EarlierWork;
  #planned = 0;
  #done = 0;

  constructor(context: TrialContext, journal?: Journal, earlier = new EarlierWork()) {
    const { job, identity, app, caps } = context;
    this.#context = context;
    this.#checking = { identity, callModule: (path, input) => app.modules.call(path, input) };
    this.#journal = journal;
    this.#earlier = earlier;
    this.standIns = new Set(earlier.standIns);
    this.budget = new Budget(caps, (usage) => this.#note({ usage }), earlier.usage);
    this.#providers = openProviders(context, this.budget);
    const interrupt = () => this.budget.stop(job.signal.reason);
    if (job.signal.aborted) interrupt();
    job.signal.addEventListener('abort', interrupt);
  }

  /** Starts them in the order given. Each gets a trial, if only an unplayed one. */
  async run(plans: readonly TrialPlan[]): Promise<TrialResult[]> {
    const { job, suite } = this.#context;
    const results = new Array<TrialResult>(plans.length);
    this.#planned += plans.length;
    // The workers share one iterator, since a waiting promise for each plan would take as much memory as its result.
    const queue = this.#inOrder(plans);
    const work = async () => {
      for (const [index, plan] of queue) results[index] = await this.#runOne(plan);
    };
    await Promise.all(Array.from({ length: job.concurrency ?? suite.config.concurrency }, work));
    return results;
  }

  /** Cases that had an error come last, or a few that always do would stop every resume before the others. */
  *#inOrder(plans: readonly TrialPlan[]): Generator<[number, TrialPlan]> {
    for (const hadError of [false, true])
      for (const entry of plans.entries()) if (this.#earlier.hadError(entry[1].item.id) === hadError) yield entry;
  }

  async #runOne(plan: TrialPlan): Promise<TrialResult> {
    const { item, purpose, number } = plan;
    const earlier: Trial[] = [];
    const graded: Trial[] = [];
    for (const played of await this.#dialogsFor(plan, earlier)) graded.push(await this.#grade(plan, played, earlier));
    const trial = worstOf(graded) ?? emptyTrial(number);
    if (purpose === 'further') trial.further = true;
    const { status, scores, reasons } = trial;
    const progress: Progress = {
      done: ++this.#done,
      planned: this.#planned,
      usd: this.budget.settledUsd,
      trial: { id: item.id, purpose, status, overall: scores?.overall, reason: reasons[0] },
    };
    // Its only text is from the trial, which is redacted.
    this.#context.job.onProgress(progress as Redacted<Progress>);
    return { ...plan, trial, earlier: earlier.length > 0 ? earlier : undefined };
  }

  /** The trial's dialog, with the results of today's checks. None if the run has stopped. */
  async #dialogsFor(plan: TrialPlan, unused: Trial[]): Promise<Played[]> {
    const { item, number, given } = plan;
    const { job, redactor } = this.#context;
    if (given && 'written' in given) {
      const [checks, mask] = [await checkRaw(item, given.written, this.#checking), redactor.mask()];
      const dialog = redactDialog(given.written, { key: '', checks, question: item.question }, mask);
      return [{ ...FREE, dialog, dialogId: job.dialogs.put(dialog), mask }];
    }
    const found: Played[] = [];
    for (const stored of given ? [{ ...FREE, ...given }] : this.#earlier.dialogs(item.id, number)) {
      const usable = await this.#reuse(plan, stored);
      if (usable) found.push(usable);
      else unused.push(unusableTrial(item, { ...stored, number, dialog: job.dialogs.get(stored.dialogId) }));
    }
    // Once the run has stopped, no server is started and no deployed app called for a trial that cannot end.
    if (found.length > 0 || given || this.budget.stopReason) return found;
    const played = await this.#play(item, number);
    return played ? [played] : [];
  }

  async #reuse(plan: TrialPlan, stored: EarlierDialog): Promise<Played | undefined> {
    const { job, redactor } = this.#context;
    const old = job.dialogs.get(stored.dialogId);
    const { checks, areDecisive } = plan.skipsChecks
      ? { checks: {}, areDecisive: true }
      : await checkStored(plan.item, old, this.#checking);
    const dialog = redactAgain(old, redactor, checks);
    const { question } = plan.item;
    const canJudge = !question || plan.given || !needsJudge(dialog) || isMaskedWith(question, dialog);
    // A dialog that has failed is never replaced, whatever a check that cannot run would say of it.
    if (!(areDecisive && canJudge) && !this.#hasFailedJudgement(plan, { ...stored, dialog })) return undefined;
    return { ...stored, dialog, dialogId: job.dialogs.put(dialog) };
  }

  #hasFailedJudgement(plan: TrialPlan, played: Played): boolean {
    const { item, number } = plan;
    if (!item.question || !needsJudge(played.dialog)) return false;
    return this.#earlier
      .judgements(this.#judgementKey(plan, item.question, played.dialog))
      .some((judged) => trialOf(item, { ...played, number }, judged).status === 'failed');
  }

  /** Two trials can have the same words, and each still gets a judgement of its own. */
  #judgementKey({ item, purpose, number, given }: TrialPlan, question: Question, { events }: StoredDialog): string {
    const trial = [item.id, given ? purpose : '', number];
    // Reading an event from the journal can change the order of its keys.
    return shortHash(canonicalJson([trial, this.#context.identity.judgeKey(question), events]), 24);
  }

  async #play(item: Case, number: number): Promise<Played | undefined> {
    const { job, suite, identity, redactor, app } = this.#context;
    const { app: model, simulator } = this.#providers;
    const { log, cost } = startStage();
    const mask = redactor.mask();
    const raw = await play(item, { app, state: suite.config.app.state, log }, (events) => ({
      model: model?.model(log),
      simulate: (simulation, isFirst) =>
        nextMessage((simulator as Provider).model(log), simulation, mask.events(events), isFirst),
    }));
    const hasReply = raw.events.some(({ type, turn }) => type === 'assistant' && turn > 0);
    if (raw.cause instanceof RunStopped && log.requests.length === 0 && !hasReply && raw.turns.length <= 1)
      return undefined;

    const checks = await checkRaw(item, raw, this.#checking);
    const dialog = redactDialog(raw, { key: identity.dialogKey(item), checks, question: item.question }, mask);
    const spent = cost(mask);
    this.#note({ case: item.id, number, dialog, ...spent });
    return { dialog, dialogId: job.dialogs.put(dialog), mask, ...spent };
  }

  async #grade(plan: TrialPlan, played: Played, unused: Trial[]): Promise<Trial> {
    const { item, number, given } = plan;
    const { redactor } = this.#context;
    const { question } = item;
    const trialWith = (judged?: JudgeEntry, cost: Partial<Played> = {}) =>
      trialOf(item, { ...played, ...cost, number }, judged);
    if (!question || !needsJudge(played.dialog)) return trialWith();

    const key = this.#judgementKey(plan, question, played.dialog);
    const tries = this.#earlier.judgements(key);
    for (const failed of tries.filter((entry) => 'error' in entry)) unused.push(trialWith(failed, FREE));
    const known = worstOf(tries.filter((entry) => 'judgement' in entry).map((entry) => trialWith(entry)));
    if (known) return known;
    if (given && this.budget.stopReason) return emptyTrial(number);

    const provider = this.#providers.judge as Provider;
    const { dialog, mask = redactor.maskAfter(dialog) } = played;
    const judged = await judgeDialog(dialog, question, { case: item.id, key, provider, mask });
    if (judged.requests.length > 0) this.#note(judged);
    return trialWith(judged);
  }

  /** Work that cannot be kept is not paid for. */
  #note(entry: JournalEntry): void {
    if (!('usage' in entry)) this.#noteStandIns();
    this.#journal?.add(entry);
    if (this.#journal?.failure) this.budget.stop(new RunStopped('journal', this.#journal.failure));
  }

  #noteStandIns(): void {
    for (const [role, { standIn }] of Object.entries(this.#providers)) {
      if (!standIn || this.standIns.has(role)) continue;
      this.standIns.add(role);
      this.#journal?.add({ standIn: role });
    }
  }
}
