import { expect, test } from "@jest/globals";
import { range, seededRandom } from "@lwpir/infotheory";
import fc from "fast-check";
import { moments } from "../testing.ts";
import * as dp from "./index.ts";

const random = seededRandom(1);
const options = { epsilon: 1, random };
const exact = { epsilon: 1e12, random };

test("counts of 0 and of 1 have the same outputs, at odds of at most e^ε", () => {
  const tally = (rows: boolean[]) => {
    const values = range(10_000).map(() => dp.privateCount(rows, options).value);
    expect(values.every(Number.isInteger)).toBe(true);
    return range(6).map((i) => values.filter((value) => value === i - 2).length);
  };
  const [zero, one] = [tally([]), tally([true])];
  zero.forEach((count, i) => expect(Math.abs(Math.log(count / one[i]) - (i <= 2 ? 1 : -1))).toBeLessThan(0.25));
});

test("sums of any data have the same outputs: every multiple of one step", () => {
  for (const rows of [[0], [1], [0.1, Math.PI / 4]]) {
    const steps = range(200).map(() => dp.privateSum(rows, { ...options, bounds: [0, 1] }).value * 2 ** 30);
    expect(steps.every(Number.isInteger)).toBe(true);
    expect(new Set(steps.map((step) => Math.abs(step % 4))).size).toBe(4);
  }
});

test.each([[[0, 0, 0]], [[]], [[-7, 2]]])("the sum of %j gets noise of the scale that the bounds set", (rows) => {
  const { mean, variance } = moments(5000, () => dp.privateSum(rows, { epsilon: 0.5, random, bounds: [-7, 3] }).value);
  expect(Math.abs(mean - rows.reduce((a, b) => a + b, 0))).toBeLessThan(1.2);
  expect(Math.abs(variance / (2 * 14 ** 2) - 1)).toBeLessThan(0.12);
});

test("NaN cannot pass clamping: it is left out, and infinities go to the bounds", () => {
  const rows = [NaN, 2, Infinity, -Infinity, 99, null, undefined, "7" as never];
  expect(dp.privateSum(rows, { ...exact, bounds: [1, 10] })).toMatchObject({
    value: expect.closeTo(23, 6),
    leftOut: { value: 4 },
  });
  expect(dp.privateMean(rows, { ...exact, bounds: [1, 10] }).value).toBeCloseTo(23 / 4, 6);
});

test("under the same noise, no row moves a sum by more than the larger bound", () => {
  fc.assert(
    fc.property(fc.array(fc.double()), fc.double(), fc.constantFrom(1e-9, 0.3, 1e4), (rows, extra, epsilon) => {
      const release = (data: number[]) =>
        dp.privateSum(data, { epsilon, bounds: [-0.5, 4], random: seededRandom(7) }).value;
      expect(Math.abs(release([extra, ...rows]) - release(rows))).toBeLessThanOrEqual(4);
    }),
    { seed: 1 },
  );
});

test("a sum stays exact past 2⁵³ grid steps", () => {
  const rows = range(40_001).map((i) => (i === 20_000 ? 2 ** -40 : i < 20_000 ? 1 : -1));
  expect(dp.privateSum(rows, { epsilon: 1e30, bounds: [-1, 1] }).value).toBe(2 ** -40);
});

test("a mean has the variance that its two noises imply", () => {
  // By hand, at the middle of [10, 30] with n = 200: the error is 20(Z₁ − Z₂)/2n, and each Z has variance 2/ε².
  const rows = range(200).map((i) => (i % 2 ? 15 : 25));
  const { mean, variance } = moments(3000, () => dp.privateMean(rows, { ...options, bounds: [10, 30] }).value);
  expect(mean).toBeCloseTo(20, 1);
  expect(Math.abs(variance / (20 / 200) ** 2 - 1)).toBeLessThan(0.15);
});

test.each([
  ["count", 3, () => dp.privateCount([1, true, 0, 1], options)],
  ["sum", 7.5, () => dp.privateSum([3, 4.5], { ...options, bounds: [0, 5] })],
  ["mean of few", 3.75, () => dp.privateMean([3, 4.5], { ...options, bounds: [0, 5] })],
  ["mean of many", 4.9, () => dp.privateMean(Array(100).fill(4.9), { ...options, bounds: [0, 5] })],
])("the interval of a %s holds the truth 95%% of the time or more", (_, truth, release) => {
  const covered = range(2000).filter(() => {
    const [low, high] = release().interval;
    return low <= truth && truth <= high;
  });
  expect(covered.length).toBeGreaterThan(0.935 * 2000);
});

test("the mean of no rows is within the bounds, and is no error", () => {
  for (let run = 0; run < 50; run++) {
    expect(Math.abs(dp.privateMean([], { ...options, bounds: [2, 4] }).value - 3)).toBeLessThanOrEqual(1);
  }
});

test("a histogram has the declared cells and no others, and noise in the empty ones", () => {
  const labels = ["b", "a", "7"];
  const histogram = dp.privateHistogram(["a", "secret", "a", 7, null], { ...exact, labels });
  expect(histogram).toMatchObject({ labels, value: [0, 2, 1], leftOut: { value: 2 } });
  const { variance } = moments(5000, () => dp.privateHistogram([], { ...options, labels }).value[0]);
  expect(Math.abs(variance - (2 * Math.E) / (Math.E - 1) ** 2)).toBeLessThan(0.2);
});

test("without declared cells, a value that one person holds is listed with chance at most δ", () => {
  const rows = ["rare", ...Array(50).fill("b"), ...Array(50).fill("a")];
  // By hand: e^−3/(1 + e^−1) = 0.036 is the first such chance below 0.05, so the threshold is 4.
  const listed = () => dp.privateHistogram(rows, { ...options, delta: 0.05 }).labels;
  expect(moments(4000, () => Number(listed().includes("rare"))).mean).toBeCloseTo(0.0364, 2);
  expect(dp.privateHistogram(rows, { ...exact, delta: 1e-9 })).toMatchObject({ labels: ["a", "b"], threshold: 2 });
  const budget = dp.createBudget({ epsilon: 1 });
  expect(() => dp.privateHistogram(rows, { ...options, delta: 1e-9, budget })).toThrow("must be declared");
});

test("bins hold their lower edge, and the last its upper edge too", () => {
  const histogram = dp.privateHistogram([0, 0.3, 0.299, 0.7, 1, 1.01, NaN], { ...exact, bounds: [0, 1] });
  expect(histogram).toMatchObject({ value: [1, 0, 1, 1, 0, 0, 0, 1, 0, 1], leftOut: { value: 2 } });
  expect([histogram.labels[3], histogram.labels[9]]).toEqual(["[0.3, 0.4)", "[0.9, 1]"]);
});

test("an accumulator draws its noise once, so asking again averages nothing away", () => {
  const release = dp.sumAccumulator({ epsilon: 1, bounds: [0, 1] });
  release.add([1]);
  expect(release.finish().value).toBe(release.finish().value);
  expect(() => release.add([1])).toThrow("finished");
});

test.each([
  [{ epsilon: 0 }, "epsilon is 0"],
  [{ epsilon: Infinity }, "epsilon is Infinity"],
  [{ bounds: [3, 1] }, "bounds are [3,1]"],
  [{ bounds: [0, NaN] }, "bounds are"],
  [{ bounds: undefined }, "bounds are missing"],
  [{ confidence: 95 }, "confidence is 95"],
])("the options %j are refused before the budget is charged", (change, cause) => {
  const budget = dp.createBudget({ epsilon: 1 });
  for (const release of [dp.privateSum, dp.privateMean, dp.privateHistogram]) {
    expect(() => release([1], { epsilon: 1, bounds: [0, 1], budget, ...change } as dp.BoundedOptions)).toThrow(cause);
  }
  expect(budget.remaining()).toBe(1);
});
