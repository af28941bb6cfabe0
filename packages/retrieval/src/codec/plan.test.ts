import { expect, test } from "@jest/globals";
import { channelFromRows, max, normalize, range, uniform } from "@lwpir/infotheory";
import fc from "fast-check";
import { leakageOf } from "../report.ts";
import { planFor, planLeakage, planOf, priorOf, type Plan } from "./plan.ts";
import { schemeOf } from "./scheme.ts";

const scheme = (leakage: number, average = false) =>
  schemeOf({ name: "lossless" }, { kind: "bytes" }, leakage, { average });
const buckets = (plan: Plan) => range(plan.queries).map((q) => plan.query(q).indices);

/** P(query | file), counted from the sampler itself over all of its coin flips. */
function sampledChannel(plan: Plan) {
  const flips = 2520; // A multiple of every bound that these tests draw below.
  const total = plan.layouts.reduce((sum, { weight }) => sum + weight, 0);
  return channelFromRows(
    range(plan.files).map((file) => {
      const counts = new Float64Array(plan.queries);
      for (let ticket = 0; ticket < total; ticket++) {
        for (let flip = 0; flip < flips; flip += 1) {
          const draws = plan.layouts.length > 1 ? [ticket, flip] : [flip];
          counts[plan.draw(file, (n) => draws.shift()! % n)]++;
        }
      }
      return normalize(counts);
    }),
  );
}

test("the leakage of any mixture of layouts is that of the channel which its sampler realises", () => {
  const layout = fc.record({
    kind: fc.constantFrom("runs" as const, "windows" as const),
    size: fc.integer({ min: 1, max: 7 }),
    weight: fc.integer({ min: 1, max: 2 }),
    codec: fc.constant(0),
  });
  const weights = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(weights, fc.array(layout, { minLength: 1, maxLength: 2 }), (weights, layouts) => {
      const plan = planOf(weights.length, layouts, normalize(weights));
      const expected = leakageOf(normalize(weights), sampledChannel(plan));
      for (const [name, value] of Object.entries(planLeakage(plan))) {
        expect(value).toBeCloseTo(expected[name as keyof typeof expected], 9);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("by default the last bucket takes the remainder, so that none is too small", () => {
  expect(buckets(planFor(scheme(0.4), 8))).toEqual([range(3), [3, 4, 5, 6, 7]]);
  expect(planLeakage(planFor(scheme(1 / 49), 98)).worstGuess).toBeCloseTo(1 / 49, 12);
  expect(() => planFor(scheme(0.1), 9)).toThrow("has 9 files, but leakage 0.1 needs from 10");
});

test("an averaged budget mixes two sizes, and can ask for three files of four", () => {
  // 0.4 = 0.6 / 3 + 0.4 / 2
  const mixed = planLeakage(planFor(scheme(0.4, true), 6));
  expect([mixed.guess, mixed.worstGuess]).toEqual([expect.closeTo(0.4, 8), 0.5]);
  const windows = planFor({ ...scheme(1 / 3, true), files: 4 }, 4);
  expect(buckets(windows).map((files) => files.join(""))).toEqual(["012", "123", "023", "013"]);
});

test("under any prior, every bucket meets the budget unless the most popular file alone breaks it", () => {
  const weights = fc.array(fc.oneof(fc.nat(3), fc.nat(100)), { minLength: 10, maxLength: 60 });
  fc.assert(
    fc.property(weights, fc.double({ min: 0.1, max: 1, noNaN: true }), (weights, leakage) => {
      fc.pre(max(weights) > 0);
      const prior = normalize(weights);
      const plan = () => planFor(scheme(leakage), weights.length, prior);
      if (max(prior) > leakage + 1e-9) return expect(plan).toThrow("most popular file");
      const groups = buckets(plan());
      expect(groups.flat().sort((a, b) => a - b)).toEqual(range(weights.length));
      for (const group of groups) {
        const held = group.map((file) => weights[file]);
        expect(max(held)).toBeLessThanOrEqual(leakage * held.reduce((a, b) => a + b) + 1e-6);
      }
    }),
    { seed: 2 },
  );
});

test("a prior that calls a file unwanted does not excuse a bucket that gives it away", () => {
  const plan = planOf(3, [{ kind: "groups", bucketOf: [0, 0, 1], weight: 1, codec: 0 }], normalize([1, 1, 0]));
  expect(planLeakage(plan).worstGuess).toBe(1);
  expect(planLeakage(plan, uniform(3)).guess).toBeCloseTo(2 / 3);
});

test.each([
  [[0, 0], "places 2 files of 3"],
  [[0, 2, 2], "empty bucket"],
  [[0, 1, 2 ** 40], "empty bucket"],
])("groups %j are refused", (bucketOf, message) => {
  expect(() => planOf(3, [{ kind: "groups", bucketOf, weight: 1, codec: 0 }])).toThrow(message);
});

test("a prior by name is put in the database's order", () => {
  const popularity = { weights: [3, 1], names: ["b", "a"] };
  expect([...priorOf(popularity, 2, ["a", "b"])]).toEqual([0.25, 0.75]);
  expect(() => priorOf(popularity, 2, ["a", "c"])).toThrow('no weight for "c"');
});
