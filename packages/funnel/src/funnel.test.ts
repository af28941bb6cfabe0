import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";
import {
  binaryEntropy as h,
  channelInformation,
  factorize,
  jointEntropy,
  jointFromTable,
  jointFromWeights,
  mutualInformation,
} from "@lwpir/infotheory";
import fc from "fast-check";
import { channelOf, privacyFunnel } from "./index.ts";
import { income, near, randomJoint, workClass } from "./testing.ts";

const roles = { public: "x", private: "y" };

// From a separate implementation: greedy merging, and a rough column generation where that did better.
test.each([
  ["income", 3.55, 0.013935, 0.0067, income],
  ["income", 4.26, 0.059314, 0.0308, income],
  ["work class", 4.94, 0.004131, 0.004131, workClass],
  ["work class", 5.93, 0.030536, 0.0221, workClass],
])("the census hides %s at %d bits", async (_, utility, greedy, randomised, joint) => {
  near((await privacyFunnel(joint, roles, utility, { method: "greedy" })).leakageBits, greedy, 1e-6);
  const best = await privacyFunnel(joint, roles, utility);
  expect(best.leakageBits).toBeLessThanOrEqual(randomised);
  expect(channelInformation(factorize(joint, "x", "y").prior, channelOf(best))).toBeGreaterThanOrEqual(utility);
});

test("the default's figures are its channel's, meet the utility, and are never worse than greedy", async () => {
  const property = fc.asyncProperty(fc.nat(), fc.nat(10), fc.integer({ min: 1, max: 3 }), async (seed, tenths, z) => {
    const joint = randomJoint(seed, { y: 3, z, x: 6 });
    const utility = (jointEntropy(joint, "x") * tenths) / 10;
    const best = await privacyFunnel(joint, { ...roles, side: "z" }, utility);
    const greedy = await privacyFunnel(joint, { ...roles, side: "z" }, utility, { method: "greedy" });
    const { rows } = channelOf(best);
    const weights = [...joint.p].flatMap((p, cell) => [...rows[cell % 6]].map((q) => p * q));
    const whole = jointFromWeights([...joint.names, "u"], [...joint.shape, best.outputs], weights);
    near(best.utilityBits, mutualInformation(whole, "x", ["u", "z"]));
    near(best.leakageBits, mutualInformation(whole, "y", ["u", "z"]));
    expect(best.utilityBits).toBeGreaterThanOrEqual(utility - 1e-11);
    expect(best.leakageBits).toBeLessThanOrEqual(greedy.leakageBits);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("randomising finds perfect privacy where no merge can", async () => {
  // By hand: greedy merges the first value with the last. Splitting the last between the others balances both outputs.
  const joint = jointFromTable(
    ["x", "y"],
    [
      [9, 1],
      [8, 2],
      [2, 18],
    ],
  );
  const greedy = h(19 / 40) - 0.75 * h(11 / 30) - 0.25 * h(0.8);
  near((await privacyFunnel(joint, roles, 0.4, { method: "greedy" })).leakageBits, greedy);
  expect((await privacyFunnel(joint, roles, 0.4)).leakageBits).toBeLessThan(1e-4);
});

test("an alphabet of several blocks still gains from randomising", async () => {
  const joint = randomJoint(1, { x: 800, y: 3 });
  const utility = jointEntropy(joint, "x") - 0.3;
  const progress: number[] = [];
  const best = await privacyFunnel(joint, roles, utility, { onProgress: (fraction) => progress.push(fraction) });
  near(best.utilityBits, utility, 1e-7);
  expect(best.outputs).toBeGreaterThan(joint.shape[0] - 30);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
});

test("a value that never occurs gets the likeliest output, and impossible requests name the range", async () => {
  const joint = jointFromTable(
    ["x", "y"],
    [
      [1, 0],
      [0, 0],
      [1, 2],
    ],
  );
  const { rows } = await privacyFunnel(joint, roles, jointEntropy(joint, "x"));
  expect(rows).toEqual([new Map([[1, 1]]), new Map([[0, 1]]), new Map([[0, 1]])]);
  await expect(privacyFunnel(joint, roles, 1)).rejects.toThrow("utility is 1 bits, but must be from 0 to 0.811278");
  await expect(privacyFunnel(joint, roles, NaN)).rejects.toThrow(RangeError);
});

test("the README's examples run", () => {
  expect(runJsExamples("packages/funnel/README.md")).toEqual(["greedy 0.1067\nbest 0.0000\n", "0.71155 1.387495\n"]);
});
