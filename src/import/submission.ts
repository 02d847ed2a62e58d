import { isRecord } from '../json.js';
import { type Conversion, type Draft, leftOver, listOf, takeTexts, unreadable } from './draft.js';
import { expectedTools, noTools } from './expected-tools.js';

const TASKS = {
  file_attachment_urls: 'A case cannot attach files. Put what matters of them into the message.',
  expected_output_url: 'The judge cannot open a link. Describe what it shows in `expectedBehavior`.',
};

function draftOf(entry: unknown, isNegative: boolean): Draft {
  if (!isRecord(entry)) return unreadable(entry);
  const { texts, rest } = takeTexts(entry, 'description', 'user_prompt', 'expected_output');
  const { tools_triggered, ...others } = rest;
  const tools = isNegative ? noTools(tools_triggered) : expectedTools(tools_triggered);
  return {
    description: texts.description,
    tags: isNegative ? ['negative'] : [],
    messages: texts.user_prompt ? [texts.user_prompt] : [],
    expectedBehavior: texts.expected_output,
    assert: tools.assert,
    todo: [...tools.todo, ...leftOver(others, TASKS)],
  };
}

/** `chatgpt-app-submission.json`. A negative case is one that the app should stay out of, not a harmful one. */
export function fromSubmission(file: Record<string, unknown>): Conversion {
  const { test_cases, negative_test_cases, $schema, schema_version, app_info, tools, ...rest } = file;
  return {
    source: 'a ChatGPT app submission',
    drafts: [
      ...listOf(test_cases).map((entry) => draftOf(entry, false)),
      ...listOf(negative_test_cases).map((entry) => draftOf(entry, true)),
    ],
    todo: leftOver(rest),
    notes: { $schema, schema_version, app_info, tools },
  };
}
