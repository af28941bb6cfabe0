import { expect, test } from "@jest/globals";
import {
  arikanBounds,
  channelEpsilon,
  channelFromRows,
  channelInformation,
  deterministicChannel,
  distribution,
  entropy,
  fanoBound,
  guessingEntropy,
  guessingProbability,
  guessingProbabilityBounds,
  mapRule,
  masseyBound,
  minEntropy,
  normalize,
  range,
} from "./index.ts";
import { distributions, holds, near, priorsAndChannels } from "./testing.ts";

test("the MAP rule weighs the prior, and falls back on it for an output that never occurs", () => {
  const channel = channelFromRows([
    [0.5, 0.1, 0.4, 0],
    [0.1, 0.7, 0.2, 0],
  ]);
  expect(mapRule(distribution([0.25, 0.75]), channel)).toEqual([0, 1, 1, 1]);
  expect(minEntropy(distribution([0.25, 0.5, 0.25]))).toBe(1);
});

test("a channel's ε is its largest log ratio within an output", () => {
  near(
    channelEpsilon(
      channelFromRows([
        [0.5, 0.1, 0.4, 0],
        [0.1, 0.7, 0.2, 0],
      ]),
    ),
    Math.log(7),
  );
  expect(channelEpsilon(deterministicChannel([0, 0, 1]))).toBe(Infinity);
  expect(channelEpsilon(deterministicChannel([1, 1], 3))).toBe(0);
});

test("Fano's bound is attained when the errors are spread evenly", () => {
  near(fanoBound(entropy(distribution([0.7, 0.1, 0.1, 0.1])), 4), 0.3);
  expect([fanoBound(0, 5), fanoBound(0, 1)]).toEqual([0, 0]);
  near(guessingProbabilityBounds(Math.log2(3), 8).lower, 1 / 3);
  expect(() => fanoBound(3, 4)).toThrow("from 0 to 2 bits");
});

test("the best guess's chance lies within the bounds from its equivocation", () => {
  holds(priorsAndChannels, ([prior, channel]) => {
    const { lower, upper } = guessingProbabilityBounds(
      Math.max(0, entropy(prior) - channelInformation(prior, channel)),
      3,
    );
    expect(guessingProbability(prior, channel)).toBeGreaterThanOrEqual(lower - 1e-9);
    expect(guessingProbability(prior, channel)).toBeLessThanOrEqual(upper + 1e-9);
  });
});

test("the number of guesses lies within Massey's and Arikan's bounds", () => {
  holds(distributions(20), (p) => {
    expect(guessingEntropy(p)).toBeGreaterThanOrEqual(Math.max(masseyBound(entropy(p)), arikanBounds(p).lower));
    expect(guessingEntropy(p)).toBeLessThanOrEqual(arikanBounds(p).upper + 1e-12);
  });
  // Halving probabilities have 2 bits and take 2 guesses: Massey's bound is tight.
  near(guessingEntropy(normalize(range(60).map((i) => 2 ** -i))), masseyBound(2));
});
