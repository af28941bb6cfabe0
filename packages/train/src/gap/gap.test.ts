import { expect, test } from "@jest/globals";
import { range, seededRandom, standardNormal } from "@lwpir/infotheory";
import { parseMechanism, sanitizer } from "@lwpir/infotheory/mechanism";
import { loadBackend, tf } from "@lwpir/models";
import { forwardPass } from "@lwpir/models/gap";
import { binarySample, gaussianSample, tableReport, tabulate } from "@lwpir/theory/gap";
import fc from "fast-check";
import { fitFeature } from "./features.ts";
import { freshAttackers, holdOutRows, networkReporter, trainNetwork, trainTables } from "./index.ts";

await loadBackend();
const roles = { public: ["x"], private: "y" };

test.each([
  [0.5, "ce", 0.005],
  [0.75, "mse", 0.005],
  [0.75, "alpha", 0.015],
] as const)("the binary model at p = %d with the %s loss comes within %d of the optimum", async (p, loss, margin) => {
  const counted = await tabulate(binarySample(10_000, seededRandom(1), { p }), roles);
  const budgets = [0, 0.05, 0.15, 0.25, 0.6];
  const mechanisms = await trainTables(counted, budgets, { loss, steps: 500 });
  mechanisms.forEach((mechanism, i) => {
    const { accuracy, distortion, before, blind } = tableReport(counted, mechanism);
    // With two private values, each changed row costs the adversary one right guess, until it is blind.
    expect(accuracy).toBeLessThan(Math.max(blind.accuracy, before.accuracy - budgets[i]) + margin);
    expect(distortion).toBeLessThan(budgets[i] + 1e-9);
  });
});

test("a network comes near shifting two Gaussians together, on held-out rows, and leaves no tensor", async () => {
  const tensors = tf.memory().numTensors;
  const split = holdOutRows(gaussianSample(5000, seededRandom(1)), ["y"], seededRandom(2));
  const trained = await trainNetwork(split.training, roles, 4, { metric: "squared", steps: 300, levels: 24 });
  const mechanism = parseMechanism(JSON.stringify(trained)) as typeof trained;
  const report = await (await networkReporter(split, roles, { metric: "squared" }))(mechanism);
  expect(report.method).toBe("estimate");
  expect(report.before.accuracy).toBeGreaterThan(0.99); // Φ(3)
  expect(report.accuracy).toBeLessThan(0.8413 + 0.04); // Φ(3 − √4)
  expect(report.distortion).toBeLessThan(4.3);
  expect(tf.memory().numTensors).toBe(tensors);
}, 60_000);

test("on mixed columns a network spends its budget on the telling one, and releases only known values", async () => {
  const random = seededRandom(3);
  const rows = range(2000).map(() => {
    const y = random.below(2);
    return ["ab"[random.below(10) === 0 ? 1 - y : y], "cd"[random.below(2)], random.below(20), "FM"[y]];
  });
  const data = { columns: ["job", "site", "age", "sex"], rows };
  const mixed = { public: ["job", "site", "age"], private: "sex" };
  const mechanism = await trainNetwork(data, mixed, 0.15, { steps: 300 });
  const released = sanitizer(mechanism, { forward: forwardPass, random })(data).rows;
  const share = (holds: (row: number) => boolean) => range(2000).filter(holds).length / 2000;
  expect(share((i) => (released[i][0] === "a") === (rows[i][3] === "F"))).toBeLessThan(0.62);
  expect(share((i) => released[i][1] === rows[i][1])).toBeGreaterThan(0.9);
  expect(share((i) => range(20).includes(released[i][2] as number))).toBe(1);
}, 60_000);

test("the attackers differ in kind: only the deeper ones find a secret in a parity", async () => {
  const random = seededRandom(4);
  const rows = range(2000).map(() => {
    const [a, b] = [random.below(2), standardNormal(random)];
    return [String(a), b, String(a ^ Number(b > 0))];
  });
  const split = holdOutRows({ columns: ["a", "b", "y"], rows }, ["y"], random);
  const [blind, logistic, network, trees] = await freshAttackers(split, { public: ["a", "b"], private: "y" });
  expect(blind.balancedAccuracy).toBe(0.5);
  expect(logistic.accuracy).toBeLessThan(0.8);
  expect(Math.min(network.accuracy, trees.accuracy)).toBeGreaterThan(0.95);
}, 60_000);

test("a column's levels are its own values, ascending, and all of them if they fit", () => {
  const numbers = fc.array(fc.oneof(fc.integer({ min: -9, max: 9 }), fc.double({ min: -1e9, max: 1e9, noNaN: true })), {
    minLength: 1,
    maxLength: 40,
  });
  fc.assert(
    fc.property(numbers, fc.integer({ min: 2, max: 12 }), (cells, levels) => {
      const distinct = new Set<unknown>(cells);
      const values = fitFeature({ columns: ["x"], rows: cells.map((x) => [x]) }, "x", levels).values as number[];
      expect(values).toHaveLength(Math.min(levels, distinct.size));
      expect(values.every((value, i) => distinct.has(value) && (i === 0 || value > values[i - 1]))).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a label of a single row is never held out", () => {
  const rows = range(100).map((i) => [i < 30 ? `rare${i}` : "common"]);
  const { heldOut } = holdOutRows({ columns: ["x"], rows }, ["x"], seededRandom(1));
  expect(new Set(heldOut.rows.flat())).toEqual(new Set(["common"]));
});

test("a budget below the cost of rounding is refused", async () => {
  await expect(trainNetwork(gaussianSample(500, seededRandom(1)), roles, 0)).rejects.toThrow("rounding the numbers");
});
