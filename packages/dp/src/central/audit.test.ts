import { expect, test } from "@jest/globals";
import { range, seededRandom, sum } from "@lwpir/infotheory";
import fc from "fast-check";
import { moments } from "../testing.ts";
import { differencingAttack, measuredSensitivity, neighbours, randomizedResponse } from "./index.ts";

const bits = [0, 1, 1, 0, 1, 1, 0, 1, 0, 1];

test("a database's neighbours each lack one row", () => {
  expect([...neighbours(["a", "b", "c"])].map((rows) => rows.join(""))).toEqual(["bc", "ac", "ab"]);
});

test("six ones in ten bits have sensitivity 1 for the sum, 1/15 for the mean, and 1 only for a threshold of 5", () => {
  expect(measuredSensitivity(bits, "sum")).toEqual({ value: 1, row: 1 });
  expect(measuredSensitivity(bits, "mean").value).toBeCloseTo(6 / 9 - 6 / 10, 12);
  expect([4, 5, 6].map((threshold) => measuredSensitivity(bits, { threshold }).value)).toEqual([0, 1, 0]);
});

test("the linear-time audit agrees with asking every neighbour", () => {
  const mean = (rows: readonly number[]) => sum(rows) / rows.length;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 2 }), (rows) => {
      const worst = Math.max(...[...neighbours(rows)].map((other) => Math.abs(mean(rows) - mean(other))));
      expect(measuredSensitivity(rows, "mean").value).toBeCloseTo(worst, 9);
      expect(measuredSensitivity(rows, mean).value).toBeCloseTo(worst, 9);
    }),
    { seed: 1 },
  );
});

test.each(["sum", "mean", { threshold: 5 }] as const)("differencing with %j recovers every row", (query) => {
  bits.forEach((bit, row) => expect(differencingAttack(bits, query, row).value).toBeCloseTo(bit, 12));
});

test("audits refuse what they cannot answer", () => {
  expect(() => differencingAttack(bits, "sum", 10)).toThrow("from 0 to 9");
  expect(() => measuredSensitivity([1, NaN], "sum")).toThrow("row 1 is NaN");
  expect(() => measuredSensitivity([1], "mean")).toThrow("from 2");
});

test.each([
  [{}, 3],
  [{ bias: 0.7 }, 0.65 / 0.35],
  [{ bias: 0.2, randomYes: 0.9 }, 0.82 / 0.02],
])("randomized response with %j has the odds worked by hand, and is unbiased", (coins, odds) => {
  const survey = randomizedResponse(coins, seededRandom(1));
  expect(survey.epsilon).toBeCloseTo(Math.log(odds), 12);
  const no = (truth: boolean) => moments(40_000, () => Number(!survey.answer(truth))).mean;
  expect(Math.abs(Math.log(no(false) / no(true)) - survey.epsilon)).toBeLessThan(0.12);

  const once = () => survey.estimate(range(200).filter((i) => survey.answer(i < 40)).length, 200);
  const { mean, variance } = moments(800, () => once().value);
  expect(Math.abs(mean - 0.2)).toBeLessThan(4 * Math.sqrt(variance / 800));
  expect(Math.abs(once().standardError ** 2 / variance - 1)).toBeLessThan(0.25);
});

test("randomized response refuses a coin that protects or tells nothing, and an answer that would stand out", () => {
  for (const bias of [0, 1]) expect(() => randomizedResponse({ bias })).toThrow(`bias is ${bias}`);
  expect(() => randomizedResponse().answer(1 as never)).toThrow("true or false");
});
