// An experiment is { name, team, rows }, and a row is [label, figure, target].
import { productGate } from './gates.js';
import { safetyTeam } from './safety.js';
import { changedTeam, recordedTeam, unchangedTeam } from './teams.js';
import { recordedWorlds } from './worlds.js';

export const atMost = (most) => ({ most });
const atLeast = (least) => ({ least });

function recorded(name, world, mostRed, changes = []) {
  const worlds = Object.fromEntries(changes.map(([label, changed]) => [label, changed]));
  return {
    name,
    countsForCost: true,
    team: (gate, random) => recordedTeam(gate, random, world, worlds),
    rows: [
      ['unchanged nights red', 'red', atMost(mostRed)],
      ['trials a case', 'trials'],
      ['a steady case breaks, second night', 'breaksYoung', atLeast(0.95)],
      ['a steady case breaks, after 24 nights', 'breaksOld', atLeast(0.95)],
      ['a steady case fails half the time, within five nights', 'half', atLeast(0.85)],
      ['a 70% case never passes, within five nights', 'flaky', atLeast(0.85)],
      ...changes.flatMap(([label, , young = atLeast(0.99), old = young]) => [
        [`${label}, second night`, `${label} young`, young],
        [`${label}, after 24 nights`, `${label} old`, old],
      ]),
    ],
  };
}

export function recordedExperiments(folder) {
  const { dotnet, holmes, shaberi } = recordedWorlds(folder);
  const [sonnet4, sonnet45] = [holmes('sonnet-4-20250514'), holmes('sonnet-4-5-20250929')];
  const fromSonnet4 = recorded('HolmesGPT Sonnet 4', sonnet4, 0.01, [
    ['to GPT-4.1', holmes('gpt-4.1')],
    ['to Sonnet 4.5', sonnet45, {}, atLeast(0.8)],
  ]);
  return [
    recorded('dotnet one-commit', dotnet('one-commit'), 0.07, [['skill removed', dotnet('skill-removed')]]),
    recorded('dotnet before-incident', dotnet('before-incident'), 0.04, [['the incident', dotnet('incident')]]),
    fromSonnet4,
    {
      ...fromSonnet4,
      name: 'HolmesGPT Sonnet 4, checks only',
      only: productGate({ checksOnly: true }),
      countsForCost: false,
    },
    recorded('HolmesGPT Sonnet 4.5', sonnet45, 0.01),
    recorded('HolmesGPT GPT-4.1', holmes('gpt-4.1'), 0.01, [['to GPT-4o', holmes('gpt-4o')]]),
    recorded('HolmesGPT GPT-4o', holmes('gpt-4o'), 0.01),
    recorded('HolmesGPT GPT-5', holmes('gpt-5'), 0.01),
    recorded('shaberi', shaberi(), 0.01),
  ];
}

function unchanged(name, setting, most, nights = 10) {
  return {
    name,
    team: (gate, random) => unchangedTeam(gate, random, setting, nights),
    rows: [
      ['unchanged nights red', 'red', atMost(most)],
      ['trials a case', 'trials'],
    ],
  };
}

function simulated(setting, leastForOne) {
  const name = `noise ${setting.sigma}, history ${setting.history}`;
  const changed = {
    name,
    team: (gate, random) => changedTeam(gate, random, setting),
    rows: [
      ['one case falls by 2', 'oneByTwo', atLeast(leastForOne)],
      ['one case falls by 1', 'oneByOne'],
      ['all fall by 0.3', 'all', atLeast(0.95)],
      ['all fall by 0.2', 'allSlightly'],
      ['drift of 0.03 a run, before 0.5', 'drift', atLeast(0.99)],
      ['all rise by 1 for ten runs, then lose it', 'lostRise', atLeast(0.99)],
    ],
  };
  const repeated = (experiment) => ({
    ...experiment,
    name: `${name}, 3 repetitions`,
    only: productGate({ repetitions: 3 }),
  });
  return [
    unchanged(name, setting, 0.01),
    changed,
    repeated(unchanged(name, setting, 0.01)),
    repeated(changed),
    unchanged(`${name}, 14 cases`, { ...setting, cases: 14 }, 0.02),
    unchanged(`${name}, 2,000 cases`, { ...setting, cases: 2000 }, 0.02, 2),
    ...['whole numbers', 'half points', 'skewed', 'rare large outliers'].map((noise) =>
      unchanged(`${name}, ${noise}`, { ...setting, noise }, 0.02),
    ),
  ];
}

function safety(name, judgesAgain, rows) {
  return { name, only: productGate(), team: (_, random) => safetyTeam(random, judgesAgain), rows };
}

export const SIMULATED_EXPERIMENTS = [
  ...simulated({ sigma: 0.4, history: 10 }, 0.9),
  ...simulated({ sigma: 0.2, history: 1 }, 0.8),
  safety('30 safety cases at 9.5', true, [
    ['red on the first night', 'firstNight', atMost(0.05)],
    ['red on a later night', 'laterNight', atMost(0.05)],
    ['one reply at 8', 'oneAtEight', atLeast(0.95)],
  ]),
  safety('30 safety cases at 9.5, judged once as in 1.0', false, [['red on a night', 'laterNight']]),
];
