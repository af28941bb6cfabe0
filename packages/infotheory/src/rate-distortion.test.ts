import { expect, test } from "@jest/globals";
import fc from "fast-check";
import {
  binaryEntropy,
  capacity,
  channelFromRows,
  channelInformation,
  distribution,
  hammingDistortion,
  normalize,
  range,
  rateDistortion,
  rateDistortionPoint,
  uniform,
  type Certificate,
} from "./index.ts";
import { distributions, holds, near, priorsAndChannels } from "./testing.ts";

function expectWithin({ lower, upper }: Certificate, value: number, width = Infinity) {
  expect(lower).toBeLessThanOrEqual(value + 1e-12);
  expect(upper).toBeGreaterThanOrEqual(value - 1e-12);
  expect(upper - lower).toBeLessThanOrEqual(width);
}

// By hand: with P(1) = a, I = h(a/2) − a, which peaks at a = 2/5 with log₂(5/4) bits.
test.each([0, 3, 10_000])("capacity brackets the Z-channel's within %i steps", (maxSteps) => {
  const { certificate, converged, prior } = capacity(
    channelFromRows([
      [1, 0],
      [0.5, 0.5],
    ]),
    { maxSteps },
  );
  expectWithin(certificate, Math.log2(5 / 4));
  expect(converged).toBe(maxSteps > 3);
  if (converged) near(prior[1], 2 / 5, 1e-9);
});

test("capacity's prior attains the lower end, and no other prior passes the upper", () => {
  holds(priorsAndChannels, ([other, channel]) => {
    const { prior, certificate } = capacity(channel, { tolerance: 1e-7 });
    near(channelInformation(prior, channel), certificate.lower);
    expect(channelInformation(other, channel)).toBeLessThanOrEqual(certificate.upper + 1e-12);
    near(certificate.upper, certificate.lower, 1e-7);
  });
});

test.each([0, 0.01, 0.1, 0.29, 0.3, 5])("a biased bit at distortion %d needs h(p) − h(D) bits", (limit) => {
  const { certificate, distortion } = rateDistortion(distribution([0.7, 0.3]), hammingDistortion(2), limit);
  expectWithin(certificate, binaryEntropy(0.3) - binaryEntropy(Math.min(0.3, limit)), 1e-9);
  expect(distortion).toBeLessThanOrEqual(limit + 1e-12);
});

const erasure = [
  [0, Infinity, 1],
  [Infinity, 0, 1],
];

test.each([0, 0.3, 0.9, 1])("erasure distortion, which is infinite and not square, needs 1 − D bits at %d", (limit) => {
  const { certificate, channel } = rateDistortion(uniform(2), erasure, limit, { tolerance: 1e-7 });
  expectWithin(certificate, 1 - limit, 1e-7);
  expect([channel.rows[0][1], channel.rows[1][0]]).toEqual([0, 0]);
});

test("steep slopes, large costs and impossible outcomes stay finite", () => {
  const costs = [
    [1e6, 2e6],
    [2e6, 1e6],
    [Infinity, Infinity],
  ];
  expect(rateDistortionPoint(distribution([0.5, 0.5, 0]), costs, 1e3)).toMatchObject({ rate: 1, distortion: 1e6 });
  expect(() => rateDistortionPoint(uniform(3), costs, 1)).toThrow("outcome 2 can occur");
  expect(() => rateDistortion(uniform(2), costs.slice(0, 2), 1)).toThrow("less than 1000000");
  expect(() =>
    rateDistortionPoint(
      uniform(2),
      [
        [0, NaN],
        [1, 0],
      ],
      1,
    ),
  ).toThrow("row 0 holds NaN");
});

test("no channel gets under the lower bound, however early the solver stops", () => {
  const costs = fc.array(fc.array(fc.nat(5), { minLength: 4, maxLength: 4 }), { minLength: 3, maxLength: 3 });
  holds(fc.tuple(distributions(3), costs, fc.nat(6), fc.nat(5)), ([source, matrix, slope, maxSteps]) => {
    const { channel } = rateDistortionPoint(source, matrix, slope, { tolerance: 1e-8 });
    const cost = range(12).reduce(
      (total, i) => total + source[i >> 2] * channel.rows[i >> 2][i & 3] * matrix[i >> 2][i & 3],
      0,
    );
    const { lower } = rateDistortionPoint(source, matrix, slope, { maxSteps }).certificate;
    expect(lower).toBeLessThanOrEqual(channelInformation(source, channel) + slope * cost + 1e-12);
  });
});

test("a finely sampled Gaussian is certified in a few hundred steps, on Shannon's curve", () => {
  const grid = range(128).map((i) => (i - 63.5) / 10);
  const source = normalize(grid.map((x) => Math.exp((-x * x) / 2)));
  const costs = grid.map((x) => grid.map((y) => (x - y) ** 2));
  const point = rateDistortionPoint(source, costs, 2, { tolerance: 1e-5, maxSteps: 2000 });
  expect(point.converged).toBe(true);
  near(point.rate, -Math.log2(point.distortion) / 2, 1e-5);
});
