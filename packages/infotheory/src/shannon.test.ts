import { expect, test } from "@jest/globals";
import fc from "fast-check";
import {
  conditionalEntropy,
  distribution,
  entropy,
  entropyTerm,
  factorize,
  jensenShannonDivergence,
  jointEntropy,
  jointFromSamples,
  jointFromTable,
  jointFromWeights,
  klDivergence,
  marginal,
  maximalLeakage,
  mutualInformation,
  normalize,
  range,
  regroup,
  totalVariation,
} from "./index.ts";
import { distributions, holds, near } from "./testing.ts";

test("the table logarithm matches Math.log2 at every knot, between knots and at every scale", () => {
  const values = [
    ...range(8192).map((i) => 0.5 + i / 5461),
    ...range(2000).map((i) => 1.37 * 2 ** (i - 1000)),
    ...range(52).flatMap((i) => [1 - 2 ** -(i + 1), 1 + 2 ** -(i + 1)]),
  ].filter((p) => p !== 1);
  const errors = values.map((p) => Math.abs(entropyTerm(p) / p + Math.log2(p)) / Math.max(1, Math.abs(Math.log2(p))));
  expect(Math.max(...errors)).toBeLessThan(1e-15);
  near(entropyTerm(1 - 1e-12) / (-(1 - 1e-12) * Math.log2(1 - 1e-12)), 1, 1e-14);
  near(entropyTerm(5e-324), 0, 1e-300);
});

test("a million equal cells count as normalised, and have log₂ 10⁶ bits", () => {
  near(entropy(distribution(new Float64Array(1e6).fill(1e-6))), Math.log2(1e6));
});

test.each([[[0.5, 0.6]], [[-0.5, 1.5]], [[NaN, 1]], [[]]])("%j is no distribution", (p) => {
  expect(() => distribution(p)).toThrow(RangeError);
});

// z = x XOR y, for fair bits: any two are independent, and fix the third.
const xor = jointFromSamples({ x: [0, 0, 1, 1], y: [false, true, false, true], z: ["even", "odd", "odd", "even"] });

test("measures take any named axes", () => {
  expect(jointEntropy(xor)).toBe(2);
  expect(mutualInformation(xor, "x", "z")).toBe(0);
  expect(mutualInformation(xor, "x", "z", "y")).toBe(1);
  expect(mutualInformation(xor, ["y", "x"], "z")).toBe(1);
  expect(mutualInformation(xor, ["x", "y"], ["y", "z"])).toBe(2);
  expect(conditionalEntropy(xor, "z", ["x", "y"])).toBe(0);
});

test("marginals and conditional information match sums written out", () => {
  holds(distributions(24), (p) => {
    const joint = jointFromWeights(["a", "b", "c"], [2, 3, 4], p);
    const cells = range(24).map((i) => [Math.floor(i / 12), Math.floor(i / 4) % 3, i % 4]);
    const mass = (at: number[], axes: number[]) =>
      cells.reduce((total, cell, i) => total + (axes.every((k) => cell[k] === at[k]) ? p[i] : 0), 0);
    marginal(joint, ["c", "a"]).p.forEach((value, i) => near(value, mass([i % 2, 0, i >> 1], [0, 2])));
    const terms = cells.map((at, i) =>
      p[i] > 0 ? p[i] * Math.log2((p[i] * mass(at, [1])) / (mass(at, [0, 1]) * mass(at, [1, 2]))) : 0,
    );
    near(
      mutualInformation(joint, "a", "c", "b"),
      terms.reduce((a, b) => a + b),
    );
  });
});

test("regroup joins axes, repeats shared ones and makes an empty group constant", () => {
  const joint = regroup(
    jointFromTable(
      ["a", "b"],
      [
        [1, 3],
        [0, 4],
      ],
    ),
    { both: ["a", "b"], b: "b", none: [] },
  );
  expect(joint.shape).toEqual([4, 2, 1]);
  expect([...joint.p].map((p) => 8 * p)).toEqual([1, 0, 0, 3, 0, 0, 0, 4]);
});

test("an all-zero row or column changes no measure", () => {
  const joint = jointFromTable(
    ["x", "y"],
    [
      [3, 0, 1],
      [0, 0, 0],
      [1, 0, 3],
    ],
  );
  near(mutualInformation(joint, "x", "y"), 0.75 * Math.log2(3) - 1);
  near(maximalLeakage(factorize(joint, "x", "y").channel), Math.log2(1.5));
});

test("malformed tables and unknown axes are named", () => {
  expect(() => jointFromTable(["x", "y"], [[1, 2], [3]])).toThrow('axis "y" has 2 entries in one place and 1');
  expect(() => jointFromTable(["x"], [[1, 2]])).toThrow("1 names were given for 2 axes");
  expect(() => jointFromTable(["x", "x"], [[1, 2]])).toThrow("named twice");
  expect(() => jointFromTable(["x", "y"], [[0, 0]])).toThrow("positive");
  expect(() => jointFromWeights(["x", "y"], [1e5, 1e5], [])).toThrow("from 1 to 67108864 cells");
  expect(() => mutualInformation(xor, "x", "w")).toThrow('there is no axis "w"; the axes are x, y, z');
});

test("Jensen-Shannon divergence is finite and about 0 for vectors that barely differ", () => {
  near(jensenShannonDivergence(distribution([0, 1]), distribution([5e-324, 1])), 0, 1e-300);
  near(jensenShannonDivergence(distribution([0.3, 0.7]), distribution([0.3 + 2 ** -54, 0.7 - 2 ** -53])), 0, 1e-15);
  expect(klDivergence(distribution([1, 0]), distribution([5e-324, 1]))).toBe(1074);
});

test("Jensen-Shannon divergence is the entropy that mixing adds, and Pinsker's inequality holds", () => {
  holds(fc.tuple(distributions(5), distributions(5)), ([p, q]) => {
    const mixed = entropy(normalize(p.map((value, i) => value + q[i])));
    near(jensenShannonDivergence(p, q), mixed - (entropy(p) + entropy(q)) / 2);
    expect(klDivergence(p, q) * Math.LN2).toBeGreaterThanOrEqual(2 * totalVariation(p, q) ** 2 - 1e-12);
  });
  expect(totalVariation(distribution([0.25, 0.75]), distribution([1, 0]))).toBe(0.75);
});
