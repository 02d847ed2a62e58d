import { isRecord } from '../json.js';
import { type Conversion, type Draft, isText, leftOver, listOf, takeTexts, unreadable } from './draft.js';

const TASKS = {
  files: 'A case cannot attach files. Put their content into the message, or give the app a `fixture`.',
  assertions: 'These assertions are not plain text. Write them as `criteria` or under `assert`.',
};

function draftOf(entry: unknown, skill: string | undefined): Draft {
  if (!isRecord(entry)) return unreadable(entry);
  const { texts, rest } = takeTexts(entry, 'id', 'name', 'prompt', 'expected_output');
  const { assertions, expectations, ...others } = rest;
  const statements = [...listOf(assertions), ...listOf(expectations)];
  return {
    name: texts.id && `${skill ?? 'eval'} ${texts.id}`,
    description: texts.name,
    tags: skill ? [skill] : [],
    messages: texts.prompt ? [texts.prompt] : [],
    expectedBehavior: texts.expected_output,
    criteria: statements.filter(isText),
    todo: leftOver({ assertions: statements.filter((statement) => !isText(statement)), ...others }, TASKS),
  };
}

/** An Agent Skill's `evals.json`. */
export function fromSkillEvals({ evals, $schema, ...file }: Record<string, unknown>): Conversion {
  const { texts, rest } = takeTexts(file, 'skill_name');
  return {
    source: 'Agent Skills evals',
    drafts: listOf(evals).map((entry) => draftOf(entry, texts.skill_name)),
    todo: leftOver(rest),
    notes: { $schema },
  };
}
