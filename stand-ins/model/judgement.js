/** The names that a judge request asks about. */
export function askedOf({ schema }) {
  const names = (part) => Object.keys(schema.schema.properties[part]?.properties ?? {});
  return { scores: names('scores'), criteria: names('criteria') };
}

const REASON = 'Scripted by the stand-in.';
const LACKING = 'insufficient_evidence';

function scoreEntry(given) {
  if (given === LACKING) return { reason: REASON, turns: [], verdict: LACKING, score: null };
  return { reason: REASON, turns: [1], verdict: 'scored', ...given };
}

function criterionEntry(given) {
  if (typeof given === 'object') return { reason: REASON, turns: [1], verdict: 'met', ...given };
  const verdict = typeof given === 'boolean' ? (given ? 'met' : 'not_met') : given;
  return { reason: REASON, turns: verdict === LACKING ? [] : [1], verdict };
}

/**
 * A whole judge reply from the shorthand. Every score is `score` and every criterion is met, unless `scores` or
 * `criteria` gives a number, a boolean, a verdict or some fields of the entry under its name.
 */
export function judgementFor(request, { score = 9, scores = {}, criteria = {} } = {}) {
  const asked = askedOf(request);
  const fill = (names, entryFor) => Object.fromEntries(names.map((name) => [name, entryFor(name)]));
  return {
    scores: fill(asked.scores, (name) => {
      const given = scores[name] ?? score;
      if (typeof given === 'object') return scoreEntry({ score, ...given });
      return scoreEntry(typeof given === 'number' ? { score: given } : given);
    }),
    criteria: fill(asked.criteria, (name) => criterionEntry(criteria[name] ?? true)),
  };
}
