import { expect, test } from "@jest/globals";
import fc from "fast-check";
import {
  combineSamples,
  conditionalEntropy,
  estimateInformation,
  factorize,
  guessingProbability,
  jointFromSamples,
  mutualInformation,
  range,
  seededRandom,
  sum,
} from "./index.ts";
import { holds, near } from "./testing.ts";

test("a small table matches the hand calculation", () => {
  const estimate = estimateInformation([..."aaab"], [..."uuvv"]);
  const entropyX = 2 - 0.75 * Math.log2(3);
  expect(estimate).toMatchObject({ entropyY: 1, guess: 0.75, blindGuess: 0.75, cells: 3, unseen: 0.5, sparse: true });
  near(estimate.mutualInformation, entropyX - 0.5);
  near(estimate.corrected.entropyX, entropyX + 1 / (8 * Math.LN2));
});

test.each([2, 30])("conditional measures of weighted samples from 0 to %i match the dense table's", (largest) => {
  const row = fc.tuple(fc.nat(largest), fc.nat(largest), fc.nat(2), fc.integer({ min: 1, max: 9 }));
  holds(fc.array(row, { minLength: 1, maxLength: 80, size: "max" }), (rows) => {
    const [x, y, z, weights] = range(4).map((k) => rows.map((values) => values[k]));
    const joint = jointFromSamples({ x, y, z }, weights);
    const guess = (from: string[]) => {
      const { prior, channel } = factorize(joint, "x", from);
      return guessingProbability(prior, channel);
    };
    const estimate = estimateInformation(x, y.map(String), { given: z, weights });
    near(estimate.mutualInformation, mutualInformation(joint, "x", "y", "z"));
    near(estimate.entropyY, conditionalEntropy(joint, "y", "z"));
    near(estimate.guess, guess(["y", "z"]));
    near(estimate.blindGuess, guess(["z"]));
    near(
      estimateInformation(combineSamples([x, z]), y, { weights }).mutualInformation,
      mutualInformation(joint, ["x", "z"], "y"),
    );
  });
});

test("the correction removes most of the bias", () => {
  // y is x plus a fair choice of four steps, modulo 8: exactly 1 bit.
  const random = seededRandom(1);
  const estimates = range(300).map(() => {
    const x = range(400).map(() => random.below(8));
    return estimateInformation(
      x,
      x.map((value) => (value + random.below(4)) % 8),
    );
  });
  expect(sum(estimates.map((estimate) => estimate.mutualInformation)) / 300).toBeGreaterThan(1.025);
  near(sum(estimates.map((estimate) => estimate.corrected.mutualInformation)) / 300, 1, 0.004);
  expect(estimates.filter((estimate) => estimate.sparse)).toEqual([]);
});

test("identifiers are called too sparse, and need no table of every possible pair", () => {
  const ids = range(100_000);
  const estimate = estimateInformation(
    ids,
    ids.map((id) => -id / 3),
  );
  expect(estimate).toMatchObject({ sparse: true, unseen: 1, cells: 100_000 });
});

test("counts past a byte, in typed arrays, match the hand calculation", () => {
  const x = Uint8Array.from(range(4001), (i) => +(i >= 3000));
  const y = Int32Array.from(range(4001), (i) => (i === 4000 ? 2 : +(i >= 2000)));
  const terms = [2000, 1000, 1].map((count) => (-count / 4001) * Math.log2(count / 4001));
  const estimate = estimateInformation(x, y);
  near(estimate.entropyY, 2 * terms[0] + terms[2]);
  expect(estimate).toMatchObject({ guess: 3001 / 4001, cells: 4, unseen: 1 / 4001 });
});

test("counts add observations, and weights do not", () => {
  const [x, y, masses] = [
    [0, 0, 1],
    [0, 1, 1],
    [100, 100, 200],
  ];
  expect(estimateInformation(x, y, { counts: masses })).toMatchObject({ samples: 400, sparse: false });
  expect(estimateInformation(x, y, { weights: masses })).toMatchObject({ samples: 8 / 3, sparse: true });
  expect(() => estimateInformation(x, y, { counts: [1, 0.5, 1] })).toThrow("whole number");
  expect(() => estimateInformation(x, y, { weights: [1, -1, 1] })).toThrow("weight 1 is -1");
  expect(() => estimateInformation(x, [0])).toThrow("one column has 3 samples but another has 1");
});
