import type { ReportedCall } from '../../types/index.js';
import { parseJson, refuseDeep } from '../json.js';
import { errorOf } from '../tools/toolbox.js';
import type { Turn } from './app.js';

const parsed = (value: unknown) =>
  refuseDeep('A tool call', typeof value === 'string' ? (parseJson(value) ?? value) : value);

/** Records a call of an app that runs its own tools. Arguments and results often come as JSON in a string. */
export function reportCall(
  turn: Turn,
  { name, args, result, isError = false }: ReportedCall,
  errorCodePath: string,
): void {
  const value = parsed(result);
  const known = value !== undefined || isError;
  turn.report(
    name,
    parsed(args),
    known ? { value: value ?? null, error: errorOf(value, isError, errorCodePath) } : undefined,
  );
}
