import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { randomSource, simulatedSuite } from '../../bench/simulated-suite.js';
import { FURTHER_TRIALS } from '../../src/verdict/confirmed/further-trials.js';
import { advance, NO_HISTORY } from '../../src/verdict/confirmed/history.js';
import { assess } from '../../src/verdict/confirmed/rule.js';

const LIMITS = { maxDrop: 0.5, maxMeanDrop: 0.15 };

function historiesAfter(runs) {
  return runs.reduce(
    (histories, scores) =>
      advance(scores.map((score, index) => ({ history: histories[index] ?? NO_HISTORY, scores: [score] }))),
    [],
  );
}

/** Both stages, with `trial` giving a case's further scores. */
function play(histories, scores, trial = (index) => scores[index]) {
  const samples = scores.map((score, index) => ({ history: histories[index], scores: [score] }));
  const first = assess(samples, LIMITS, { wasNoisy: false, screening: true });
  const retried = first.changes.flatMap(({ retry }, index) => (retry ? index : []));
  if (first.mean?.regressed || retried.length === 0)
    return { ...first, retried: [], red: Boolean(first.mean?.regressed) };
  for (const index of retried) samples[index].further = Array.from({ length: FURTHER_TRIALS }, () => trial(index));
  const second = assess(samples, LIMITS, { wasNoisy: false, screening: false });
  return {
    ...second,
    retried,
    red: second.mean?.regressed || second.changes.some(({ verdict }) => verdict === 'regressed'),
  };
}

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('without noise', () => {
  const score = fc.integer({ min: 0, max: 40 }).map((quarters) => quarters / 4);

  test('it is red wherever the fixed rule is', () => {
    const suites = fc.array(fc.tuple(score, score, score), { minLength: 1, maxLength: 30 });
    const property = fc.property(suites, fc.boolean(), (cases, twoRuns) => {
      const run = (number) => cases.map((scores) => scores[number]);
      fc.pre(cases.some(([, last, now]) => last - now > LIMITS.maxDrop));
      expect(play(historiesAfter(twoRuns ? [run(0), run(1)] : [run(1)]), run(2)).red).toBe(true);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  test('a drop of exactly maxDrop in one case is green and buys nothing', () => {
    expect(play(historiesAfter([[9, 9, 9]]), [8.5, 9, 9])).toMatchObject({ red: false, retried: [] });
  });

  test.each([3, 100])('%i cases that all fall by 0.3 are red', (count) => {
    expect(
      play(
        historiesAfter([repeat(count, () => 9)]),
        repeat(count, () => 8.7),
      ).mean,
    ).toMatchObject({ delta: -0.3, regressed: true });
  });

  test('one case that falls in small steps is red once they add up', () => {
    expect(play(historiesAfter([[9], [8.8], [8.6]]), [8.4]).changes[0]).toMatchObject({
      reference: 9,
      verdict: 'regressed',
    });
  });
});

describe('with noise', () => {
  const noisy = (seed) => {
    const suite = simulatedSuite(randomSource(seed), { cases: 100, sigma: 0.3 });
    return { suite, runs: (count, shift = 0) => repeat(count, () => suite.run(() => shift)) };
  };

  test('one unlucky trial is retried and cleared', () => {
    const { suite, runs } = noisy(1);
    const [now] = runs(1);
    now[0] -= 4;
    const { retried, red } = play(historiesAfter(runs(10)), now, (index) => suite.trial(index, () => 0));
    expect(retried).toContain(0);
    expect(red).toBe(false);
  });

  test('a real drop is borne out, with an interval that holds it', () => {
    const { suite, runs } = noisy(2);
    const shift = (index) => (index === 0 ? -2.5 : 0);
    const { changes } = play(historiesAfter(runs(10)), suite.run(shift), (index) => suite.trial(index, shift));
    expect(changes.flatMap(({ verdict }, index) => (verdict === 'regressed' ? index : []))).toEqual([0]);
    expect(changes[0].interval[0]).toBeLessThan(-2.5);
    expect(changes[0].interval[1]).toBeGreaterThan(-2.5);
  });

  test('a drop that is not proven stays out of the reference, for a few runs', () => {
    const [history] = historiesAfter([[9]]);
    const doubted = (before) => advance([{ history: before, scores: [7.5], isInconclusive: true }])[0];
    const after = repeat(6, String).reduce((all) => [...all, doubted(all.at(-1))], [history]);
    expect(after.map(({ reference }) => reference.length)).toEqual([1, 1, 1, 1, 1, 1, 2]);
  });

  test('drops that are each inconclusive prove a regression together', () => {
    const verdicts = (fallen) => {
      const samples = repeat(100, () => ({ history: { reference: [[9]], recent: [] }, scores: [8.75, 9.25] }));
      for (const sample of samples.slice(0, fallen))
        Object.assign(sample, { scores: [7.4, 7.9], further: [7.4, 7.9, 7.3, 8, 7.65] });
      return assess(samples, LIMITS, { wasNoisy: true, screening: false })
        .changes.slice(0, 3)
        .map(({ verdict }) => verdict);
    };
    expect(verdicts(1)).toEqual(['inconclusive', 'unchanged', 'unchanged']);
    expect(verdicts(3)).toEqual(['regressed', 'regressed', 'regressed']);
  });

  test('a rise that lasted is the new reference, and the history stays bounded', () => {
    const { runs } = noisy(3);
    const histories = historiesAfter([...runs(10, -1), ...runs(40)]);
    expect(play(histories, runs(1, -1)[0]).mean.delta).toBeCloseTo(-1, 0);
    expect(Math.max(...histories.map(({ reference, recent }) => reference.length + recent.length))).toBe(25);
  });

  test('a decline that was accepted does not move a full reference', () => {
    const { runs } = noisy(4);
    const histories = historiesAfter([...runs(20), ...runs(30, -0.12)]);
    expect(play(histories, runs(1, -0.3)[0]).mean).toMatchObject({ regressed: true, delta: expect.closeTo(-0.3, 0.7) });
  });
});
