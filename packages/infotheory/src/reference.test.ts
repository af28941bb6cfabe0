import { describe, expect, test } from "@jest/globals";
import * as info from "./index.ts";
import { near } from "./testing.ts";

const { channelFromRows, distribution } = info;

const symmetric = [
  [0.75, 0.25],
  [0.25, 0.75],
];
const nested = [
  [0.5, 0.5, 0, 0],
  [0.25, 0.25, 0.5, 0],
  [0.125, 0.125, 0.25, 0.5],
];

describe("as SciPy 1.17 computes", () => {
  test.each([
    [[0.5, 0.25, 0.125, 0.125], 1.75],
    [[0, 0.5, 0.5, 0], 1],
    [[1, 0], 0],
  ])("the entropy of %j", (p, bits) => expect(info.entropy(distribution(p))).toBe(bits));

  test("the Kullback-Leibler divergence", () => {
    near(info.klDivergence(distribution([0.5, 0.5, 0]), distribution([0.25, 0.25, 0.5])), 1);
    expect(info.klDivergence(distribution([0.5, 0.5]), distribution([1, 0]))).toBe(Infinity);
  });
});

test("the mutual information of counts whose products pass 2³¹, as scikit-learn 1.9 computes it", () => {
  const counts = [
    [52632, 2529],
    [14660, 793],
    [3271, 204],
    [814, 39],
    [316, 20],
  ].map((row) => Int32Array.from(row));
  near(info.mutualInformation(info.jointFromTable(["x", "y"], counts), "x", "y"), 0.000174880243176652);
  const [x, y] = [info.range(10).map((i) => i >> 1), info.range(10).map((i) => i & 1)];
  const estimate = info.estimateInformation(x, y, { counts: Int32Array.from(counts.flatMap((row) => [...row])) });
  near(estimate.mutualInformation, 0.000174880243176652);
});

describe("as dit computes", () => {
  test.each([
    [0, 2],
    [0.5, 1.799487356581188],
    [1, 1.647730922119161],
    [2, 1.4540316308947074],
    [Infinity, 1],
  ])("the Rényi entropy of order %d", (order, bits) => {
    near(info.renyiEntropy(distribution([0.5, 0.3, 0.15, 0.05, 0]), order), bits);
  });

  test("conditional entropy and mutual information", () => {
    const joint = info.jointFromTable(
      ["x", "y"],
      [
        [4, 2, 2, 8],
        [2, 4, 2, 0],
        [1, 1, 2, 0],
        [1, 1, 2, 0],
      ],
    );
    near(info.conditionalEntropy(joint, "x", "y"), 1.375);
    near(info.mutualInformation(joint, "x", "y"), 0.375);
  });

  test("Sibson's information", () => {
    near(info.sibsonInformation(distribution([0.5, 0.3, 0.2]), channelFromRows(nested), 2), 0.7255485437529866);
  });
});

describe("as libqif computes", () => {
  test.each([
    [[0.5, 0.5], symmetric, [0.5, 0.75, 0.5849625007211562, 1.5, 0.18872187554086706, 0.8112781244591329, 1.5, 1.25]],
    [[0.9, 0.1], symmetric, [0.9, 0.9, 0, 1.5, 0.0700127747715597, 0.39898281881772146, 1.1, 1.1]],
    [[0.6, 0, 0.4], nested, [0.6, 0.9, 0.5849625007211562, 2, 0.5567796494470394, 0.4141709450076292, 1.4, 1.1]],
  ])("the leakage measures under the prior %j", (p, rows, expected) => {
    const [prior, channel] = [distribution(p), channelFromRows(rows)];
    [
      info.vulnerability(prior),
      info.guessingProbability(prior, channel),
      info.minEntropyLeakage(prior, channel),
      2 ** info.maximalLeakage(channel),
      info.channelInformation(prior, channel),
      info.conditionalEntropy(info.jointFromChannel(["x", "y"], prior, channel), "x", "y"),
      info.guessingEntropy(prior),
      info.conditionalGuessingEntropy(prior, channel),
    ].forEach((value, i) => near(value, expected[i]));
  });

  test.each([
    [
      [
        [0.9, 0.1],
        [0.1, 0.9],
      ],
      0.5310044064107188,
    ],
    [
      [
        [0.7, 0.3, 0],
        [0, 0.3, 0.7],
      ],
      0.7,
    ],
    [
      [
        [1, 0, 0],
        [0.5, 0.5, 0],
      ],
      0.32192809488736235,
    ],
    [
      [
        [1, 0],
        [0.5, 0.5],
        [0, 1],
      ],
      0.9999999999999795,
    ],
  ])("the capacity of %j", (rows, bits) => {
    const { certificate, converged } = info.capacity(channelFromRows(rows));
    expect(converged).toBe(true);
    near(certificate.lower, bits, 1e-9);
    near(certificate.upper, bits, 1e-9);
  });

  test.each([
    [[0.5, 0.5], info.hammingDistortion(2), 3, 0.49674166522435415, 0.11111111111111113],
    [[0.7, 0.3], info.hammingDistortion(2), 3, 0.3780325644550545, 0.11111111111110857],
    [[0.7, 0.3], info.hammingDistortion(2), 1.25, 0.0049485967112193885, 0.2959968588560459],
    [
      [0.5, 0.3, 0.2],
      [
        [0, 1],
        [0.4, 0.5],
        [1, 0],
      ],
      4,
      0.37195871628542787,
      0.16931847645514522,
    ],
  ])("the rate-distortion point of %j under %j at slope %d", (p, costs, slope, rate, distortion) => {
    const point = info.rateDistortionPoint(distribution(p), costs, slope);
    near(point.rate, rate, 1e-9);
    near(point.distortion, distortion, 1e-9);
  });
});
