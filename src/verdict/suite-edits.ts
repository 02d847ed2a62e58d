import type { Comparison } from '../records/report.js';
import type { Config } from '../suite/schema/config.js';
import type { Reference } from './comparability.js';
import { usualTolerance } from './decide.js';

export function allowancesOf({ baseline, policy }: Config, normalCases: number): Record<string, number> {
  return {
    'policy.toleratedFailures': policy.toleratedFailures ?? usualTolerance(normalCases),
    ...(baseline && { 'baseline.maxDrop': baseline.maxDrop, 'baseline.maxMeanDrop': baseline.maxMeanDrop }),
  };
}

/** What was done to the suite since the baseline, so that making it easier does not go unseen. */
export function suiteEdits(
  { baseline, facts, standings }: Reference,
  allowances: Record<string, number>,
): Comparison['edits'] {
  const edits: Comparison['edits'] = { added: [], removed: [], edited: [], loosened: [] };
  const rekinded = new Set<string>();
  for (const [kind, part] of Object.entries(baseline.parts)) {
    for (const { id } of part.cases) {
      const now = facts.get(id)?.kind;
      if (!now) edits.removed.push(id);
      else if (now !== kind) rekinded.add(id);
      if (kind === 'safety' && now === 'normal') edits.loosened.push(`${id} is no longer a safety case.`);
    }
    for (const [name, value] of Object.entries(allowances)) {
      const before = part.allowances[name] ?? value;
      const text = `${name} rose from ${before} to ${value}.`;
      if (value > before && !edits.loosened.includes(text)) edits.loosened.push(text);
    }
  }
  for (const { id, kind, thresholds, rules, controls } of facts.values()) {
    const standing = standings.get(id);
    if (!standing?.accepted) {
      if (rekinded.has(id)) edits.edited.push(id);
      else if (baseline.parts[kind]) edits.added.push(id);
      continue;
    }
    const { accepted, isEdited } = standing;
    if (isEdited) edits.edited.push(id);
    for (const [score, before] of Object.entries(accepted.thresholds)) {
      const now = thresholds[score];
      if ((now ?? 0) < before)
        edits.loosened.push(`${id}: the ${score} threshold was lowered from ${before} to ${now ?? 'none'}.`);
    }
    if (controls < accepted.controls) edits.loosened.push(`${id}: a control was removed.`);
    for (const rule of accepted.rules)
      if (!rules.includes(rule)) edits.loosened.push(`${id}: the rule ${rule} no longer applies.`);
  }
  return edits;
}
