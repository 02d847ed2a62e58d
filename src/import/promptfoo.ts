import { isRecord } from '../json.js';
import { readRows } from '../suite/files/csv.js';
import {
  type Conversion,
  type Draft,
  isEmpty,
  isText,
  leftOver,
  listOf,
  type Todo,
  takeTexts,
  unreadable,
  withoutEmpty,
} from './draft.js';
import { assertionInCell, convertAssertion, filledIn } from './promptfoo-assertions.js';

/** What a `file://` reference holds, or undefined if it is no data file that can be read. */
export type Follow = (reference: string) => unknown;

const EXPECTED_COLUMN = /^__expected\d*$/;
const MESSAGE_VARS = /^(user_?)?(message|query|question|input|prompt|text|inquiry|request)$/i;

const TASKS = {
  prompts: "Put the app's prompt into a file, and name it in `app.instructions` in the config.",
  providers: 'Name the app under test in `app` in the config.',
  scenarios: 'Scenarios are not expanded. Write a case for each combination that matters.',
  tests: 'These tests could not be read from here. Import each of their files, or write them as cases.',
  threshold: 'There is no weighted score: every check and criterion must hold. Remove those that need not.',
  vars: 'These variables are not in the message. Put them into it, or into `input.context`.',
};

const recordOf = (value: unknown) => (isRecord(value) ? value : {});

/** The rows of a table of tests, in the form that they have in YAML. */
export function testsInTable(text: string, file: string): unknown[] {
  const [head = [], ...rows] = readRows(text, file).map(({ cells }) => cells);
  // Under a name that is taken, a cell would replace the earlier one.
  const names = head.map((name, index) => (head.indexOf(name) === index || EXPECTED_COLUMN.test(name) ? name : ''));
  return rows.map((cells) => {
    const filled = cells.flatMap((cell, index) =>
      isEmpty(cell) ? [] : { cell, key: names[index] || `__column${index + 1}` },
    );
    const entries = (pattern: RegExp) => filled.filter(({ key }) => pattern.test(key));
    return {
      ...Object.fromEntries(entries(/^__(?!expected\d*$)/).map(({ key, cell }) => [key.slice(2), cell])),
      vars: Object.fromEntries(entries(/^(?!__)/).map(({ key, cell }) => [key, cell])),
      assert: entries(EXPECTED_COLUMN).map(({ cell }) => assertionInCell(cell.trim())),
    };
  });
}

function messageTemplate(vars: Record<string, unknown>): string | undefined {
  const names = Object.keys(vars);
  const name = names.length === 1 ? names[0] : names.find((key) => MESSAGE_VARS.test(key));
  return name && `{{${name}}}`;
}

function draftOf(test: unknown, defaults: Record<string, unknown>, prompt: string | undefined): Draft {
  if (!isRecord(test)) return unreadable(test);
  const { texts, rest } = takeTexts(test, 'description');
  const { vars: ownVars, assert, metadata, ...others } = rest;
  const vars = { ...recordOf(defaults.vars), ...recordOf(ownVars) };
  const used = new Set<string>();
  // A variable counts as carried over only if the text that uses it is.
  const attempt = <Result>(convert: (fill: (template: unknown) => string | undefined) => Result) => {
    const needed = new Set<string>();
    const result = convert((template) => filledIn(template, vars, needed));
    if (result) for (const name of needed) used.add(name);
    return result;
  };
  const message = attempt((fill) => fill(prompt ?? messageTemplate(vars)));
  const assertions = [...listOf(defaults.assert), ...listOf(assert)];
  const converted = assertions.map((assertion) => attempt((fill) => convertAssertion(assertion, fill)));
  const unconverted = assertions.flatMap((original, index): Todo[] => {
    const type = isRecord(original) && isText(original.type) ? `"${original.type}" ` : '';
    const task = `This ${type}assertion has no exact equivalent. Write it under \`assert\` or \`criteria\`.`;
    return converted[index] ? [] : [{ task, original }];
  });
  const unused = Object.fromEntries(Object.entries(vars).filter(([name]) => !used.has(name)));
  return {
    name: texts.description,
    description: texts.description,
    messages: isText(message) ? [message] : [],
    criteria: converted.flatMap((item) => item?.criteria ?? []),
    assert: converted.flatMap((item) => item?.checks ?? []),
    todo: [
      ...unconverted,
      ...leftOver({ vars: unused }, TASKS),
      ...leftOver({ ...others, vars: isRecord(ownVars) ? undefined : ownVars }, TASKS),
    ],
    notes: { metadata, metrics: converted.flatMap((item) => item?.metric ?? []) },
  };
}

/** A single text prompt is what promptfoo sends as the user's message. */
function singlePrompt(prompts: unknown): string | undefined {
  const [prompt, second] = listOf(prompts);
  if (second !== undefined || !isText(prompt) || /^\s*\[/.test(prompt)) return undefined;
  const names = new Set<string>();
  filledIn(prompt, {}, names);
  const isSimple = filledIn(prompt, Object.fromEntries([...names].map((name) => [name, name]))) !== undefined;
  return isSimple && names.size > 0 ? prompt : undefined;
}

/** A promptfoo config, or a list of its tests. */
export function fromPromptfoo(file: Record<string, unknown>, follow: Follow): Conversion {
  const { tests, defaultTest, prompts, $schema, description, tags, outputPath, sharing, ...rest } = file;
  const followed = (value: unknown) => (isText(value) ? (follow(value) ?? value) : value);
  const entries = listOf(tests).flatMap((entry) => listOf(followed(entry)));
  const defaults = followed(defaultTest);
  const { vars, assert: _, ...otherDefaults } = recordOf(defaults);
  const prompt = singlePrompt(prompts);
  const drafts = entries.filter((entry) => !isText(entry)).map((test) => draftOf(test, recordOf(defaults), prompt));
  const unfinished = {
    tests: entries.filter(isText),
    prompts: prompt && drafts.every(({ messages }) => messages.length > 0) ? undefined : prompts,
    defaultTest: isRecord(defaults)
      ? withoutEmpty({ ...otherDefaults, vars: isRecord(vars) ? undefined : vars })
      : defaults,
    ...rest,
  };
  return {
    source: 'promptfoo tests',
    drafts,
    todo: leftOver(unfinished, TASKS),
    notes: { $schema, description, tags, outputPath, sharing },
  };
}
