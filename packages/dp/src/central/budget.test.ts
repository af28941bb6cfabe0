import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { advancedComposition, createBudget, privateCount, restoreBudget } from "./index.ts";

test("releases add up, and one too many is refused and charged nothing", () => {
  const budget = createBudget({ epsilon: 0.3 });
  for (let i = 0; i < 3; i++) privateCount([true], { epsilon: 0.1, budget });
  expect(() => privateCount([true], { epsilon: 1e-9, budget })).toThrow(
    "overspend the budget of 0.3, which has 0 left",
  );
  expect(() => budget.spend(-1)).toThrow("epsilon is -1");
  expect(budget.charges()).toEqual([0.1, 0.1, 0.1]);
});

test("releases on separate people cost the largest of them", () => {
  const budget = createBudget({ epsilon: 1 });
  budget.spendInParallel([0.5, 0.75, 0.25]);
  expect([budget.spent(), budget.remaining()]).toEqual([{ epsilon: 0.75, delta: 0 }, 0.25]);
});

test("advanced composition fits 349 releases of 0.01 into ε = 1 at δ = 10⁻⁶, where sequential fits 100", () => {
  // By hand: √(2 · 13.8155 · 0.0349) + 0.01745 = 0.99945, and one more makes it 1.0009.
  const budget = createBudget({ epsilon: 1, delta: 1e-6 });
  for (let i = 0; i < 349; i++) budget.spend(0.01);
  expect(budget.spent()).toEqual({ epsilon: expect.closeTo(0.99945, 5), delta: 1e-6 });
  expect(() => budget.spend(0.01)).toThrow("overspend");
  budget.spend(budget.remaining());
  expect(budget.spent().epsilon).toBeCloseTo(1, 12);
});

test.each([
  [50, 0.1, 1e-3],
  [400, 0.02, 1e-6],
])("the bound holds for %i randomized responses, the worst case", (n, epsilon, delta) => {
  const bound = advancedComposition(Array(n).fill(epsilon), delta);
  const lie = 1 / (1 + Math.exp(epsilon));
  let beyond = 0;
  for (let lies = 0, chance = (1 - lie) ** n; (n - 2 * lies) * epsilon > bound; lies++) {
    beyond += chance;
    chance *= ((n - lies) / (lies + 1)) * (lie / (1 - lie));
  }
  expect(beyond).toBeLessThan(delta);
  expect(beyond).toBeGreaterThan(delta / 100);
});

test("a version 1 account opens, and a damaged one does not", () => {
  const text = readFileSync(new URL("budget-v1.json", import.meta.url), "utf8");
  expect(restoreBudget(restoreBudget(text).serialize()).remaining()).toBe(0.25);
  expect(() => restoreBudget(text.slice(0, 40))).toThrow("cut off");
  expect(() => restoreBudget(text.replace("0.25", "-0.25"))).toThrow("epsilon is -0.25");
});
