import { build } from '../../build.js';
import { canonicalJson, hashOf, sha256 } from '../../hash.js';
import { JUDGE_PROMPT_VERSION } from '../../judge/prompt.js';
import type { Contract } from '../../records/contract.js';
import type { Bindings } from '../../records/report.js';
import type { Snapshot } from '../../records/snapshot.js';
import type { Redactor } from '../../redact/redactor.js';
import { hashFile, serverFiles } from '../../suite/assets.js';
import { type Check, isModuleCheck } from '../../suite/schema/check.js';
import type { Config } from '../../suite/schema/config.js';
import type { Case, Suite } from '../../suite/suite.js';
import type { Identity } from '../../verdict/comparability.js';

/** What this run was a test of. */
export function bindingsOf(
  { root, cases, rubrics, instructions, bound, assets, config }: Suite,
  contract: Contract | undefined,
): Bindings {
  // These change no result, and a run that was cut short may need them raised to be resumed.
  const pace = {
    concurrency: 0,
    budget: { ...config.budget, maxUsd: 0, maxRequests: 0, timeoutSeconds: 0, maxRetries: 0 },
  };
  return {
    cases: hashOf(
      cases.map(({ id, kind, hashes, question, thresholds, repetitions, rules, controls }) => [
        id,
        kind,
        hashes.input,
        hashes.expectations,
        question?.rubric?.hash,
        thresholds,
        repetitions,
        rules.map((rule) => rule.id),
        controls,
      ]),
    ),
    rubrics: hashOf([...rubrics].map(([id, { hash }]) => [id, hash])),
    instructions: hashOf([...instructions.values()]),
    toolContract: hashOf(contract),
    fixtures: hashOf([...assets]),
    boundFiles: hashOf([...bound, ...serverFiles(root, config.app).map(hashFile)]),
    config: hashOf({ ...config, ...pace }),
    runner: build.hash,
  };
}

const judgeHashOf = ({ judge }: Config) => hashOf([judge?.model, judge?.params, JUDGE_PROMPT_VERSION]);

export function identitiesOf({ cases, assets, config }: Suite): Identity[] {
  const judgeHash = judgeHashOf(config);
  return cases.map(({ id, kind, hashes, question, script, thresholds, rules, controls }) => ({
    id,
    kind,
    fingerprint: sha256(
      [
        hashes.input,
        hashes.expectations,
        question?.rubric?.hash,
        question && judgeHash,
        script.fixture && assets.get(script.fixture),
      ].join(),
    ),
    rubric: question?.rubric,
    isJudged: Boolean(question),
    thresholds,
    rules: rules.flatMap((rule) => rule.id ?? []),
    controls: controls.length,
  }));
}

const short = (hash: string) => hash.slice(0, 12);

/** Gives each case's parts by the names under which a replay reports their edits. */
export function definer({ config, assets }: Suite): (item: Case) => Record<string, string> {
  const judge = short(judgeHashOf(config));
  const codeOf = (checks: Check[]) => checks.filter(isModuleCheck).map(({ value }) => assets.get(value));
  const ofRule = new Map(
    config.assert.map((rule) => [rule, [`rule ${rule.id}`, short(hashOf([rule, codeOf([rule])]))] as const]),
  );
  return ({ hashes, checks, description, thresholds, question, rules }) => ({
    input: short(hashes.input),
    expectations: short(hashOf([hashes.expectations, codeOf(checks), thresholds])),
    description: short(sha256(description ?? '')),
    rubric: short(question?.rubric?.hash ?? ''),
    judge: question ? judge : '',
    ...Object.fromEntries(rules.map((rule) => ofRule.get(rule) ?? [])),
  });
}

/** The endpoint is left out: the same model behind another address sees the same. */
export function snapshotOf(
  { config: { app }, instructions }: Suite,
  toolContract: Contract | undefined,
  redactor: Redactor,
): Snapshot {
  const { model, api, params, mcp, http, module } = app;
  const settings = model ? { model, api, params, modelSees: mcp?.modelSees } : { url: http?.url, module };
  const texts = [...instructions].map(([file, text]) => ({ file, text }));
  return { ...redactor.record({ settings: canonicalJson(settings, 1), instructions: texts }), toolContract };
}
