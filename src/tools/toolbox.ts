import { asText, isRecord } from '../json.js';
import { pick } from '../json-path.js';
import type { Contract } from '../records/contract.js';
import type { ToolResult } from '../records/transcript.js';

export interface Catalog {
  contract: Contract;
  /** Every tool, also those that the model must not see. */
  names: string[];
  /** The tools that a widget may not call. */
  modelOnly: string[];
}

export interface ToolOutput {
  result: ToolResult;
  /** What the model gets to read. */
  shown: string;
}

/** The tools of one trial. A tool's own error is a result; `call` throws only when there is none. */
export interface Toolbox {
  catalog: Catalog;
  call(name: string, args: Record<string, unknown>): Promise<ToolOutput>;
  close(): Promise<void>;
}

/** Some tools flag an error, and some only put a code into their payload. */
export function errorOf(value: unknown, flagged: boolean, codePath: string): ToolResult['error'] {
  const [code] = isRecord(value) ? pick(value, codePath) : [];
  if (code) return { code: asText(code) };
  if (!flagged) return undefined;
  return isRecord(value) && value.code !== undefined ? { code: asText(value.code) } : {};
}
