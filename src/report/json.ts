import type { Report } from '../records/report.js';
import type { Redacted } from '../redact/redactor.js';

/** The head indented for people, and one case to a line for `grep` and `diff`. */
export function* renderJson({ cases, ...head }: Redacted<Report>): Generator<string> {
  yield `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "cases": [`;
  for (const [index, item] of cases.entries()) yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(item)}`;
  yield '\n  ]\n}\n';
}
