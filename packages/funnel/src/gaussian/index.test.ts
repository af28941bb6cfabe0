import { expect, test } from "@jest/globals";
import { dot, jointFromWeights, mutualInformation, range, seededRandom, standardNormal } from "@lwpir/infotheory";
import { conditionalCovariance, gaussian, gaussianInformation } from "@lwpir/infotheory/gaussian";
import fc from "fast-check";
import { near } from "../testing.ts";
import { achievableUnderLogLoss, gaussianMechanism, gaussianRegion } from "./index.ts";

const names = ["x1", "y1", "x2", "y2"];
const gram = (factors: number[][]) => factors.map((a) => factors.map((b) => dot(a, b)));

/** Each variable as a combination of six independent normals, of which the last two are spare for noise. */
const factors = fc.nat().map((seed) => {
  const random = seededRandom(seed);
  return range(4).map(() => [...range(4).map(() => standardNormal(random)), 0, 0]);
});
const withNoise = (factor: number[], spare: number, variance: number) => factor.with(spare, Math.sqrt(variance));

test("the region equals direct computation on the covariance with both messages in it", () => {
  const share = fc.integer({ min: 1, max: 99 }).map((n) => n / 100);
  const property = fc.property(factors, share, share, (rows, share1, share2) => {
    const source = gaussian(names, gram(rows));
    const wanted1 = share1 * conditionalCovariance(source, "x1", "x2")[0][0];
    const wanted2 = share2 * conditionalCovariance(source, "x2", "x1")[0][0];
    const region = gaussianRegion(source, wanted1, wanted2);
    const messages = [withNoise(rows[0], 4, region.noiseVariance1), withNoise(rows[2], 5, region.noiseVariance2)];
    const whole = gaussian([...names, "u1", "u2"], gram([...rows, ...messages]));
    near(region.leakage1, gaussianInformation(whole, "y1", ["u1", "u2", "x2"]), 1e-8);
    near(region.leakage2, gaussianInformation(whole, "y2", ["u1", "u2", "x1"]), 1e-8);
    near(wanted1, conditionalCovariance(whole, "x1", ["u1", "u2", "x2"])[0][0]);
    near(wanted2, conditionalCovariance(whole, "x2", ["u1", "u2", "x1"])[0][0]);
  });
  fc.assert(property, { seed: 1 });
});

test("the log-loss curve equals direct computation", () => {
  const property = fc.property(factors, fc.integer({ min: 1, max: 30 }), (rows, tenths) => {
    const source = gaussian(names, gram(rows));
    const utility = gaussianInformation(source, "x1", "x2") + tenths / 10;
    const result = achievableUnderLogLoss(source, { public: "x1", private: "y1", side: "x2" }, utility);
    const whole = gaussian([...names, "u"], gram([...rows, withNoise(rows[0], 4, result.noiseVariance)]));
    near(utility, gaussianInformation(whole, "x1", ["u", "x2"]), 1e-8);
    near(result.leakageBits, gaussianInformation(whole, "y1", ["u", "x2"]), 1e-8);
  });
  fc.assert(property, { seed: 1 });
});

const pair = gaussian(
  ["x", "y"],
  [
    [1, 0.8],
    [0.8, 1],
  ],
);
const roles = { public: "x", private: "y" };

test("no distortion sends X itself, and a large one sends nothing", () => {
  expect(gaussianMechanism(pair, roles, 0)).toEqual({
    noiseVariance: 0,
    distortion: 0,
    leakageBits: expect.closeTo(-Math.log2(0.6), 12),
  });
  expect(gaussianMechanism(pair, roles, 2)).toEqual({ noiseVariance: Infinity, distortion: 1, leakageBits: 0 });
});

test("under log-loss Gaussian noise is far from optimal: the parity of ⌊2X⌋ carries a bit and leaks almost nothing", () => {
  const { leakageBits, infimumBits } = achievableUnderLogLoss(pair, roles, 1);
  near(leakageBits, 0.472, 5e-4);
  expect(infimumBits).toBe(0);

  const grid = range(300).map((i) => (i - 149.5) / 30);
  const weights = range(600).map(() => 0);
  for (const x of grid)
    grid.forEach(
      (y, j) => (weights[2 * j + (Math.floor(2 * x) & 1)] += Math.exp(-(x * x - 1.6 * x * y + y * y) / 0.72)),
    );
  const joint = jointFromWeights(["y", "u"], [300, 2], weights);
  near(mutualInformation(joint, "u", "u"), 1);
  expect(mutualInformation(joint, "y", "u")).toBeLessThan(1e-5);
});
