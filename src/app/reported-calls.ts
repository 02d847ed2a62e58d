import type { ReportedCall } from '../../types/index.js';
import { parseJson, refuseDeep } from '../json.js';
import { errorOf } from '../tools/toolbox.js';
import type { Turn } from './app.js';

/** Arguments and results often come as JSON in a string. */
const parsed = (value: unknown) =>
  refuseDeep('A tool call', typeof value === 'string' ? (parseJson(value) ?? value) : value);

export interface OwnTools {
  /** The names that checks were validated against, if the app has listed them. */
  names?: string[];
  /** Where that list is, for messages. */
  listedIn: string;
  errorCodePath: string;
}

/** The calls of one dialog with an app that runs its own tools, and whether a check can rely on them. */
export class ReportedCalls {
  readonly #tools: OwnTools;
  readonly #called = new Set<string>();
  #adviceIfUnlisted: string | undefined;
  /** Why the reported calls are unreliable. A later turn does not clear it. */
  #unreliableReason: string | undefined;

  /** `adviceIfUnlisted` says what to fix if no answer lists its calls. */
  constructor(tools: OwnTools, adviceIfUnlisted: string | undefined) {
    this.#tools = tools;
    this.#adviceIfUnlisted = adviceIfUnlisted;
  }

  get whyUnknown(): string | undefined {
    return (
      this.#unreliableReason ??
      (this.#adviceIfUnlisted && `The app did not say which tools it called. ${this.#adviceIfUnlisted}`)
    );
  }

  /** An answer has listed its calls. The list may be empty. */
  add(turn: Turn, calls: ReportedCall[]): void {
    const { names, listedIn, errorCodePath } = this.#tools;
    this.#adviceIfUnlisted = undefined;
    for (const { name, args, result, isError = false } of calls) {
      this.#called.add(name);
      if (names && !names.includes(name))
        this.#unreliableReason ??= `The app reported a call of "${name}", which is not in ${listedIn}. Add it, or fix the name there or in the reply.`;
      const value = parsed(result);
      const known = value !== undefined || isError;
      turn.report(
        name,
        parsed(args),
        known ? { value: value ?? null, error: errorOf(value, isError, errorCodePath) } : undefined,
      );
    }
  }

  /**
   * An answer has no list, so a tool among its `values` may be a call in another place.
   * A tool that an earlier turn called is ignored.
   */
  addUnlisted(values: string[], advice: string): void {
    const named = values.find((text) => this.#tools.names?.includes(text) && !this.#called.has(text));
    if (named) this.#unreliableReason ??= `A reply names ${named}, and ${advice}`;
  }
}
