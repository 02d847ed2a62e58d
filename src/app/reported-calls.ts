import type { ReportedCall } from '../../types/index.js';
import { parseJson, refuseDeep } from '../json.js';
import { errorOf } from '../tools/toolbox.js';
import type { Turn } from './app.js';

/** Arguments and results often come as JSON in a string. */
const parsed = (value: unknown) =>
  refuseDeep('A tool call', typeof value === 'string' ? (parseJson(value) ?? value) : value);

export interface OwnTools {
  /** The names that checks were held to, if the app has listed them. */
  names?: string[];
  /** Where that list is, for messages. */
  listedIn: string;
  errorCodePath: string;
}

/** The calls of one dialog with an app that runs its own tools, and whether a check can rely on them. */
export class ReportedCalls {
  readonly #tools: OwnTools;
  #ifSilent: string | undefined;
  #stranger: string | undefined;

  /** `ifSilent` says what to mend if no answer lists its calls. */
  constructor(tools: OwnTools, ifSilent: string | undefined) {
    this.#tools = tools;
    this.#ifSilent = ifSilent;
  }

  get doubt(): string | undefined {
    if (this.#stranger !== undefined)
      return `The app reported a call of "${this.#stranger}", which is not in ${this.#tools.listedIn}. Add it, or mend the name there or in the reply.`;
    return this.#ifSilent && `The app did not say which tools it called. ${this.#ifSilent}`;
  }

  /** An answer has listed its calls, if only as none. */
  add(turn: Turn, calls: ReportedCall[]): void {
    const { names, errorCodePath } = this.#tools;
    this.#ifSilent = undefined;
    for (const { name, args, result, isError = false } of calls) {
      if (names && !names.includes(name)) this.#stranger ??= name;
      const value = parsed(result);
      const known = value !== undefined || isError;
      turn.report(
        name,
        parsed(args),
        known ? { value: value ?? null, error: errorOf(value, isError, errorCodePath) } : undefined,
      );
    }
  }

  /** An answer has listed none, and yet seems to have made some. */
  suspect(advice: string): void {
    this.#ifSilent = advice;
  }
}
