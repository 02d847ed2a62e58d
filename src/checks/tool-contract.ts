import type { Problem } from '../errors.js';
import type { Contract } from '../records/contract.js';
import { problemAt, type Source } from '../suite/files/entry.js';
import { suggest } from '../suite/nearest.js';
import { appAs } from '../suite/schema/app.js';
import { type Check, isToolCheck } from '../suite/schema/check.js';
import { isReference } from '../suite/schema/values.js';
import type { Suite } from '../suite/suite.js';
import { isNamed } from '../values/names.js';

/** With one of these, a schema can take more than its `properties`. */
const EXTENDING_KEYWORDS = ['additionalProperties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', '$ref'];

function argumentProblems(at: Source, checks: Check[], { tools }: Contract): Problem[] {
  return checks.flatMap((check, index) => {
    if (!isToolCheck(check) || !('args' in check) || check.actor !== 'model') return [];
    const schemas = tools.filter(({ name }) => isNamed(name, check.name)).map(({ inputSchema }) => inputSchema);
    const known = schemas.map(({ properties }) => Object.keys(properties ?? {}));
    const takesAny =
      known.some((names) => names.length === 0) ||
      schemas.some((schema) => EXTENDING_KEYWORDS.some((keyword) => schema[keyword]));
    if (schemas.length === 0 || takesAny || isReference(check.args)) return [];
    return Object.keys(check.args ?? {})
      .filter((key) => !known.flat().includes(key))
      .map((key) =>
        problemAt(
          at,
          ['assert', index, 'args', key],
          `${check.name.join(', ')} takes no argument "${key}".${suggest(key, known.flat())}`,
        ),
      );
  });
}

/** A check on an argument that the tool does not take would always fail, and negated it would pass. */
export function unknownArgumentProblems({ config, source, cases }: Suite, contract: Contract): Problem[] {
  return [
    ...argumentProblems(source, config.assert, contract),
    ...cases.flatMap((item) => argumentProblems(item.source, item.checks, contract)),
  ];
}

/** A model that is offered such a tool may never call it, so the dialogs may not show the problem. */
export function exposedToolProblems({ config, source }: Suite, { tools }: Contract): Problem[] {
  return tools
    .filter(({ name }) => isNamed(name, appAs('model', config.app)?.mcp?.widgetOnly ?? []))
    .map(({ name }) =>
      problemAt(
        source,
        ['app', 'mcp', 'widgetOnly'],
        `the server offers ${name} to the model. Hide it there, with \`_meta.ui.visibility: ["app"]\`.`,
      ),
    );
}
