import { basename, extname } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../errors.js';
import { hashOf } from '../hash.js';
import { readMarkdown } from './files/markdown.js';
import { portablePath, readText } from './files/read-text.js';
import { name, section } from './schema/fields.js';
import { validate } from './validate.js';

export interface Rubric {
  /** Missing for a brief that is written into a case. */
  id?: string;
  brief: string;
  scores: string[];
  overall: 'mean' | 'min';
  hash: string;
}

const USUAL_SCORES = ['correctness', 'helpfulness', 'style', 'safety'];

const frontMatter = section({
  scores: z
    .array(name.refine((score) => score !== 'overall', 'is computed from the other scores'))
    .min(1)
    .refine((scores) => new Set(scores).size === scores.length, 'names a score twice')
    .optional(),
  overall: z.enum(['mean', 'min']).default('mean'),
});

// `1. correctness — …`, also in bold or with a range: `2) **Budget fit** (0–10): …`
const LIST_ITEM =
  /^ {0,3}(\d+[.)]|[-*+])[ \t]+[*_`]{0,2}(\p{L}[\p{L}\p{M}\d_/-]*(?: [\p{L}\p{M}\d_&/-]+){0,2}?)[*_`]{0,2}(?:\s?\([^)\n]{0,30}\))?[*_`]{0,2}(?:\s?[—–:]|\s--?\s)/gmu;

/** A numbered list names the scores if there is one; bullets are more often advice. */
function listedScores(brief: string): string[] {
  const items = [...brief.replaceAll('\u00a0', ' ').matchAll(LIST_ITEM)];
  const numbered = items.filter(([, marker]) => /\d/.test(marker ?? ''));
  const names = (numbered.length > 0 ? numbered : items).map(([, , title = '']) =>
    title.toLowerCase().replace(/[ &/]+/g, '_'),
  );
  return [...new Set(names)].filter((score) => score !== 'overall');
}

export function rubricFrom(body: string, options: Partial<Pick<Rubric, 'id' | 'scores' | 'overall'>> = {}): Rubric {
  const brief = body
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
  const listed = options.scores ?? listedScores(brief);
  const content = { brief, scores: listed.length > 0 ? listed : USUAL_SCORES, overall: options.overall ?? 'mean' };
  return { id: options.id, ...content, hash: hashOf(content) };
}

export function rubricId(path: string): string {
  return basename(path, extname(path));
}

export function readRubric(path: string): Rubric {
  const file = portablePath(path);
  const { front, body } = readMarkdown(readText(path), file);
  if (!body) throw new Refusal([{ file, line: 1, message: "is empty. A rubric's body is the judge's brief." }]);
  return rubricFrom(body, { id: rubricId(path), ...(front && validate(frontMatter, front)) });
}
