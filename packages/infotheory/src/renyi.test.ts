import { expect, test } from "@jest/globals";
import {
  arimotoInformation,
  channelInformation,
  distribution,
  minEntropyLeakage,
  range,
  renyiDivergence,
  renyiEntropy,
  sibsonInformation,
  sum,
  uniform,
} from "./index.ts";
import { holds, near, priorsAndChannels } from "./testing.ts";

test.each([0, 1e-300, 1, 2000, 1e300, Infinity])("four equal outcomes have 2 bits at order %d", (order) => {
  near(renyiEntropy(uniform(4), order), 2);
});

test("orders next to 1 give Shannon's entropy, without cancellation", () => {
  for (const order of [1 - 1e-13, 1 + 1e-13]) near(renyiEntropy(distribution([0.5, 0.25, 0.25]), order), 1.5);
  expect(() => renyiEntropy(uniform(2), -1)).toThrow("from 0 to Infinity");
});

// By hand: D_α = log₂ Σ p^α q^(1−α) / (α − 1).
test.each([
  [0, 1],
  [0.5, 2],
  [1, Infinity],
  [2, Infinity],
])("Rényi divergence of order %d copes with supports that differ", (order, bits) => {
  const [p, q] = [distribution([0.5, 0.5, 0]), distribution([0, 0.5, 0.5])];
  expect(renyiDivergence(p, q, order)).toBeCloseTo(bits, 12);
  expect(renyiDivergence(p, distribution([0, 0, 1]), order)).toBe(Infinity);
});

test.each([0.3, 2, 7])("Arimoto's and Sibson's information of order %d match their definitions", (a) => {
  holds(priorsAndChannels, ([prior, channel]) => {
    const norms = (weight: (p: number) => number) =>
      sum(range(4).map((y) => sum(prior.map((p, x) => weight(p) * channel.rows[x][y] ** a)) ** (1 / a)));
    const priorNorm = sum(prior.map((p) => p ** a)) ** (1 / a);
    near(sibsonInformation(prior, channel, a), (a / (a - 1)) * Math.log2(norms((p) => p)));
    near(arimotoInformation(prior, channel, a), (a / (a - 1)) * Math.log2(norms((p) => p ** a) / priorNorm));
  });
});

test("orders 0, 1 and Infinity give the known limits", () => {
  holds(priorsAndChannels, ([prior, channel]) => {
    const possible = channel.rows.filter((_, x) => prior[x] > 0);
    const reach = Math.max(...range(4).map((y) => sum(prior.map((p, x) => (channel.rows[x][y] > 0 ? p : 0)))));
    near(sibsonInformation(prior, channel, 0), -Math.log2(reach));
    near(sibsonInformation(prior, channel, 1), channelInformation(prior, channel));
    near(arimotoInformation(prior, channel, 1), channelInformation(prior, channel));
    near(arimotoInformation(prior, channel, Infinity), minEntropyLeakage(prior, channel));
    near(
      sibsonInformation(prior, channel, Infinity),
      Math.log2(sum(range(4).map((y) => Math.max(...possible.map((row) => row[y]))))),
    );
  });
});
