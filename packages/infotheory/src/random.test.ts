import { expect, test } from "@jest/globals";
import {
  integerWeights,
  range,
  secureRandom,
  seededRandom,
  shuffle,
  standardNormal,
  sum,
  weightedSampler,
} from "./index.ts";
import { near } from "./testing.ts";

test("a seed fixes the stream, and nearby seeds differ", () => {
  const draws = (seed: number) => {
    const random = seededRandom(seed);
    return range(10_000).map(() => random.uint32());
  };
  expect(draws(1)).toEqual(draws(1));
  expect(new Set([...draws(1), ...draws(2), ...draws(2 ** 32 + 1)]).size).toBeGreaterThan(29_990);
});

test("bounded draws are uniform where a remainder would favour the first third", () => {
  const random = seededRandom(1);
  near(range(30_000).filter(() => random.below(3 * 2 ** 30) < 2 ** 30).length / 30_000, 1 / 3, 0.01);
  expect(() => random.below(0)).toThrow(RangeError);
});

test("secure randomness fills arrays past Web Crypto's limit", () => {
  const words = new Uint32Array(40_000);
  secureRandom().fill(words);
  expect(new Set(words).size).toBeGreaterThan(39_900);
});

test("the samplers have the distributions that they name", () => {
  const random = seededRandom(1);
  expect(integerWeights([0.5, 0, 0.3, 0.2], 7)).toEqual([4, 0, 2, 1]);
  const draw = weightedSampler([3, 0, 1]);
  const draws = range(20_000).map(() => draw(random));
  expect(draws).not.toContain(1);
  near(sum(draws) / 20_000, 0.5, 0.02);
  near(sum(range(20_000).map(() => standardNormal(random) ** 2)) / 20_000, 1, 0.04);
  near(range(6000).filter(() => shuffle([0, 1, 2], random).join() === "0,1,2").length / 6000, 1 / 6, 0.02);
});
