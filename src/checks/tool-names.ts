import type { Problem } from '../errors.js';
import { mapJson } from '../json.js';
import { type Path, problemAt, type Source } from '../suite/files/entry.js';
import { suggest } from '../suite/nearest.js';
import { type Check, isStateCheck, isToolCheck } from '../suite/schema/check.js';
import { isReference } from '../suite/schema/values.js';
import type { Script, Suite } from '../suite/suite.js';
import { isNamed } from '../values/names.js';

interface Mention {
  name: string;
  path: Path;
}

function inChecks(checks: Check[]): Mention[] {
  return checks.flatMap((check, index) => {
    const named = isToolCheck(check)
      ? 'name' in check
        ? check.name
        : check.value
      : isStateCheck(check)
        ? (check.except ?? [])
        : [];
    return [...named, ...referencedIn(check)].map((name) => ({ name, path: ['assert', index] }));
  });
}

function referencedIn(value: unknown): string[] {
  const names: string[] = [];
  mapJson(value, (part) => (isReference(part) ? { with: names.push(part.$from) } : undefined));
  return names;
}

function inScript({ steps, setup, previousMessages }: Script): Mention[] {
  const at = (path: Path) => (name: string) => ({ name, path });
  return [
    ...[...steps.flatMap(({ component }) => component?.tool ?? []), ...referencedIn([steps, previousMessages])].map(
      at(['input', 'turns']),
    ),
    ...[...setup.flatMap(({ tool }) => tool ?? []), ...referencedIn(setup)].map(at(['setup'])),
  ];
}

/** A misspelt `not-tool-used` would pass for ever, so every name must be that of a tool. */
export function unknownToolProblems({ config, source, cases, assets }: Suite, tools: readonly string[]): Problem[] {
  // A set-up module's result is known by the module's path.
  const known = [...tools, ...assets.keys()];
  const problemsOf = (at: Source, mentions: Mention[]) =>
    mentions
      .filter(({ name }) => name !== '*' && !known.some((tool) => isNamed(tool, [name])))
      .map(({ name, path }) =>
        problemAt(at, path, `the app has no tool "${name}".${suggest(name, tools) || ' It has no tools.'}`),
      );
  const probe = config.app.state?.tool;
  return [
    ...problemsOf(source, [
      ...inChecks(config.assert),
      ...(probe ? [{ name: probe, path: ['app', 'state', 'tool'] }] : []),
    ]),
    ...cases.flatMap((item) => problemsOf(item.source, [...inChecks(item.checks), ...inScript(item.script)])),
  ];
}
