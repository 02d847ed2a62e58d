// A world is { ids, draw }. draw(id, night, isFirst) gives the score of one trial, which passes from THRESHOLD up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { simulatedSuite } from '../simulated-suite.js';

export const THRESHOLD = 7;
const BROKEN_SCORE = 3;
const STEADY_SCORE = 8;

export const randomIndex = (random, count) => Math.floor(random.uniform() * count);
const pick = (random, values) => values[randomIndex(random, values.length)];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The worlds of a folder of recorded results. Each takes a random source. */
export function recordedWorlds(folder) {
  const read = (file, variant) =>
    parse(readFileSync(join(folder, file)), { columns: true }).filter((row) => row.variant === variant);
  const scoresByCase = (file, variant) => {
    const table = new Map();
    for (const row of read(file, variant)) table.set(row.case, [...(table.get(row.case) ?? []), Number(row.score)]);
    return table;
  };
  return {
    /** A night's first trial is that real run's. Later ones come from the half of the runs with the nearest mean. */
    dotnet(variant) {
      const table = scoresByCase('dotnet-skills.csv', variant);
      const rows = [...table.values()];
      const means = rows[0].map((_, run) => mean(rows.map((scores) => scores[run])));
      const alike = means.map((own) =>
        [...means.keys()]
          .sort((a, b) => Math.abs(means[a] - own) - Math.abs(means[b] - own))
          .slice(0, Math.ceil(means.length / 2)),
      );
      return (random) => ({
        ids: [...table.keys()],
        draw: (id, night, isFirst) =>
          table.get(id)[isFirst ? night % means.length : pick(random, alike[night % means.length])],
      });
    },
    holmes(variant) {
      const rates = new Map(read('holmesgpt.csv', variant).map((row) => [row.case, row.passes / row.trials]));
      return (random) => ({ ids: [...rates.keys()], draw: (id) => (random.uniform() < (rates.get(id) ?? 1) ? 10 : 0) });
    },
    shaberi() {
      const table = scoresByCase('shaberi.csv', 'shisa-8b');
      return (random) => ({ ids: [...table.keys()], draw: (id) => pick(random, table.get(id)) });
    },
  };
}

/** Simulated scores. `shifted(shift)` is the same suite with each case's true score moved by shift(index). */
export function simulatedWorld(random, setting) {
  const suite = simulatedSuite(random, setting);
  const ids = Array.from({ length: setting.cases }, (_, index) => String(index));
  const shifted = (shift) => ({ ids, draw: (id) => suite.trial(Number(id), shift) });
  return { ...shifted(() => 0), shifted };
}

export function steadyCase(random, { ids, draw }) {
  const nights = [...Array(40).keys()];
  return pick(
    random,
    ids.filter((id) => nights.every((night) => draw(id, night, true) >= STEADY_SCORE)),
  );
}

/** The same world, in which one case fails this share of its trials. */
export function withBrokenCase(random, { ids, draw }, broken, share) {
  return {
    ids,
    draw: (id, night, isFirst) => (id === broken && random.uniform() < share ? BROKEN_SCORE : draw(id, night, isFirst)),
  };
}
