import { BASELINE, caseIdOf, scenario } from '../cli/scenario.js';

/** In place of a score: the app gives a reply that `checked` cases fail. */
export const BROKEN = 'broken';

/**
 * A suite under the default rule. `night(plays)` runs it once, where `plays` gives each case a score, or a list with
 * one for each trial whose last repeats. `rest` is for the other cases, and is 9 unless given.
 */
export async function nights({ cases, config, baseline }) {
  let plays;
  let drawn;
  const next = (request) => {
    const id = caseIdOf(request);
    const list = [plays[id] ?? plays.rest ?? 9].flat();
    const key = `${request.role} ${id}`;
    drawn[key] = (drawn[key] ?? -1) + 1;
    return list[drawn[key]] ?? list.at(-1);
  };
  const withRule = (more) => ({
    ...more,
    baseline: more?.baseline !== false && { rule: undefined, ...more?.baseline },
  });
  const suite = await scenario({
    cases,
    config: withRule(config),
    files: baseline && { [BASELINE]: baseline },
    app: (request) => (next(request) === BROKEN ? 'No idea.' : `You said: ${request.user}`),
    judge: (request) => ({ score: next(request) }),
  });
  return {
    ...suite,
    configure: (more) => suite.configure(withRule(more)),
    stored: (id) =>
      Object.values(JSON.parse(suite.read(BASELINE)).parts)
        .flatMap((part) => part.cases)
        .find((item) => item.id === id),
    night(given = {}, args = []) {
      [plays, drawn] = [given, {}];
      return suite.run(args);
    },
  };
}

export const furtherOf = ({ trials }) => trials.filter(({ further }) => further);

export const CASES_FILE = 'tests/golden/cases.yaml';

/** The arguments that a red run advises. */
export function advised({ report }) {
  const advice = report.reasons.find((reason) => reason.startsWith('If that is intended'));
  return advice && ['--accept-baseline', advice.split('\n')[1]];
}
