// Simulated judge scores. The noise is assumed, not measured.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const inSteps = (value, step) => clamp(Math.round(value / step) * step, 0, 10);

export function randomSource(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

const usual = ({ uniform, normal }, sigma) => sigma * normal() - (uniform() < 0.01 ? 2 : 0);

/** One trial's score, given the case's true mean and the size of its noise. */
export const NOISES = {
  usual: (random, level, sigma) => inSteps(level + usual(random, sigma), 0.25),
  'whole numbers': (random, level, sigma) => inSteps(level + usual(random, sigma), 1),
  'half points': (random, level, sigma) => inSteps(level + usual(random, sigma), 0.5),
  skewed: ({ uniform }, level, sigma) => inSteps(level + sigma * (1 + Math.log(1 - uniform())), 0.25),
  'rare large outliers': ({ uniform, normal }, level, sigma) =>
    inSteps(level + sigma * normal() - (uniform() < 0.02 ? 3 + 4 * uniform() : 0), 0.25),
  none: (_random, level) => level,
};

/** Cases with true means around 8.5, each with noise of its own size around `sigma`. */
export function simulatedSuite(random, { cases, sigma, noise = 'usual' }) {
  const levels = Array.from({ length: cases }, () => clamp(8.5 + 0.5 * random.normal(), 7, 9.8));
  const sigmas = levels.map(() => sigma * Math.exp(0.4 * random.normal()));
  const trial = (index, shift) => NOISES[noise](random, levels[index] + shift(index), sigmas[index]);
  return { trial, run: (shift) => levels.map((_, index) => trial(index, shift)) };
}
