import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's examples print what they say", () => {
  const [central, local, simulation] = runJsExamples("packages/dp/README.md");
  expect(Math.abs(parseFloat(central) - 40)).toBeLessThan(1.5);
  expect(central).toMatch(/\n0\.75\n$/);
  local.split(" ").forEach((share, item) => expect(Number(share)).toBeCloseTo([0.9, 0, 0.1][item], 1));
  expect(simulation).toMatch(/calibrated: 0\.00/);
});
