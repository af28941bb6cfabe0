import { expect, test } from "@jest/globals";
import { range, seededRandom, sum } from "@lwpir/infotheory";
import { moments } from "../testing.ts";
import { bernoulli, discreteLaplace, laplaceMargin } from "./laplace.ts";

const chanceOf = (z: number, rate: number) => Math.tanh(rate / 2) * Math.exp(-rate * Math.abs(z));

test.each([0.1, 0.3, 1, 2, 5, 10])("each integer has the chance tanh(ε/2)·exp(−ε|z|), at ε = %d", (rate) => {
  const n = 100_000;
  const draw = discreteLaplace(rate, seededRandom(1));
  const counts = new Map<number, number>();
  for (let i = 0; i < n; i++) {
    const z = draw();
    counts.set(z, (counts.get(z) ?? 0) + 1);
  }
  for (let z = -40; z <= 40; z++) {
    const expected = n * chanceOf(z, rate);
    expect(Math.abs((counts.get(z) ?? 0) - expected)).toBeLessThan(4.5 * Math.sqrt(expected) + 1);
  }
});

test("at ε = 1, P(0) is 0.462, not 0.393", () => {
  const draw = discreteLaplace(1);
  expect(Math.abs(moments(100_000, () => Number(draw() === 0)).mean - 0.462)).toBeLessThan(0.01);
});

test("at a huge scale the variance is 2/rate², and odd numbers are as common as even ones", () => {
  const rate = 1.3 * 2 ** -40;
  const draw = discreteLaplace(rate, seededRandom(2));
  expect(moments(40_000, () => draw() * rate).variance).toBeCloseTo(2, 1);
  expect(moments(10_000, () => Math.abs(draw() % 2)).mean).toBeCloseTo(0.5, 1);
});

test("a chance far below 2⁻³² is neither rounded to zero nor up", () => {
  const from = (...words: number[]) => ({ ...seededRandom(0), uint32: () => words.shift()! });
  expect(bernoulli(3 * 2 ** -96, from(0, 0, 2))).toBe(true);
  expect(bernoulli(3 * 2 ** -96, from(0, 0, 3))).toBe(false);
  expect(bernoulli(3 * 2 ** -96, from(0, 1))).toBe(false);
});

test.each([0.05, 1, 3, 10])("the margin at ε = %d is the least that covers 95%%", (rate) => {
  const covered = (m: number) => sum(range(2 * m + 1).map((i) => chanceOf(i - m, rate)));
  const margin = laplaceMargin(rate, 0.95);
  expect(covered(margin)).toBeGreaterThanOrEqual(0.95);
  expect(covered(margin - 1)).toBeLessThan(0.95);
});
