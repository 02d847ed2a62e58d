import { join } from 'node:path';
import { loadSuite } from '../../src/suite/load-suite.js';
import { createProject } from '../support/project.js';

export const CONFIG = 'app:\n  model: gpt-6.2-sol\njudge:\n  model: gpt-6.2-sol\n';
export const RUBRIC = '# Gifts\n\n1. correctness — The ideas exist.\n2. Budget fit — They are affordable.\n';

export const projectWith = (files) =>
  createProject({ 'golden-eval.yaml': CONFIG, 'tests/rubrics/gift-v1.md': RUBRIC, ...files });

export const load = (project) => loadSuite(join(project, 'golden-eval.yaml'));

/** The cases of one file as the engine gets them, without their place. */
export function casesIn(name, content) {
  return load(projectWith({ [`tests/golden/${name}`]: content })).cases.map(({ source: _, ...item }) => item);
}

/** `line: message` for each problem, or nothing if the work is not refused. */
export function refusalOf(work) {
  try {
    work();
    return '';
  } catch (error) {
    if (!error.problems) throw error;
    return error.problems.map(({ line = '', message }) => `${line}: ${message}`).join('\n');
  }
}
