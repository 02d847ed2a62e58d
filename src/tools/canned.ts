import { asText } from '../json.js';
import type { CannedTool } from '../suite/schema/app.js';
import { schemaMismatch } from '../values/json-schema.js';
import { subsetMismatch } from '../values/match.js';
import { errorOf, shownAsError } from './tool-error.js';
import type { Toolbox } from './toolbox.js';

/** Tools with fixed answers. Like a real server, they refuse arguments that break their schema. */
export function cannedToolbox(tools: CannedTool[], errorCodePath: string): Toolbox {
  const specs = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return {
    catalog: { contract: { tools: specs }, schemas: specs, names: tools.map(({ name }) => name), modelOnly: [] },
    async call(name, args) {
      const tool = tools.find((candidate) => candidate.name === name) as CannedTool;
      const mismatch = schemaMismatch(tool.inputSchema, args);
      const { result, error: code } = mismatch
        ? { error: 'invalid_arguments', result: `Invalid arguments: ${mismatch}` }
        : (tool.when.find((answer) => !subsetMismatch(answer.args, args)) ?? tool);
      const value = result ?? (code ? { error: { code } } : null);
      if (code) return { result: { value, error: { code } }, shown: shownAsError(asText(value)) };
      return { result: { value, error: errorOf(value, false, errorCodePath) }, shown: asText(value) };
    },
    async close() {},
  };
}
