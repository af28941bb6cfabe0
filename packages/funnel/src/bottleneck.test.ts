import { expect, test } from "@jest/globals";
import { binaryEntropy, channelInformation, factorize, jointFromTable, mutualInformation } from "@lwpir/infotheory";
import { bottleneck, bottleneckCurve, channelOf } from "./index.ts";
import { near, workClass } from "./testing.ts";

const roles = { input: "x", relevant: "y" };

// Mrs. Gerber's lemma: for a fair bit seen through noise 0.1, the best summary flips it with some chance q.
const noisyBit = jointFromTable(
  ["x", "y"],
  [
    [9, 1],
    [1, 9],
  ],
);
const optimum = (q: number) => [1 - binaryEntropy(q), 1 - binaryEntropy(0.9 * q + 0.1 * (1 - q))];

test.each([0.02, 0.1, 0.25])("a noisy bit's bottleneck reaches the known optimum at q = %d", (q) => {
  const [compression, relevance] = optimum(q);
  const result = bottleneck(noisyBit, roles, relevance);
  expect(result.relevanceBits).toBeGreaterThanOrEqual(relevance);
  expect(result.compressionBits).toBeGreaterThanOrEqual(compression - 1e-9);
  near(result.compressionBits, compression, 2e-3);
});

test("the randomised curve has the points asked for, and beats merging on the census", () => {
  const { merged, randomised } = bottleneckCurve(workClass, roles, { points: 12 });
  expect([merged.length, randomised.length]).toEqual([144, 12]);
  for (const { beta, compressionBits, relevanceBits } of randomised.slice(1, 8)) {
    const bestMerged = Math.min(...merged.map((point) => point.compressionBits - beta * point.relevanceBits));
    expect(compressionBits - beta * relevanceBits).toBeLessThan(bestMerged);
  }
});

test.each([0, 0.01, 0.06, 0.117])(
  "at relevance %d the default is no worse than greedy, and its channel agrees",
  (relevance) => {
    const best = bottleneck(workClass, roles, relevance);
    expect(best.relevanceBits).toBeGreaterThanOrEqual(relevance - 1e-11);
    expect(best.compressionBits).toBeLessThanOrEqual(
      bottleneck(workClass, roles, relevance, { method: "greedy" }).compressionBits,
    );
    near(channelInformation(factorize(workClass, "x", "y").prior, channelOf(best)), best.compressionBits);
  },
);

test("independent columns give a flat curve, and too much relevance is refused", () => {
  expect(
    bottleneckCurve(
      jointFromTable(
        ["x", "y"],
        [
          [1, 2],
          [2, 4],
        ],
      ),
      roles,
    ).randomised,
  ).toEqual([]);
  expect(() => bottleneck(noisyBit, roles, mutualInformation(noisyBit, "x", "y") + 0.01)).toThrow("0 to 0.531004");
});
