import { expect, test } from "@jest/globals";
import { runJsExamples, runShellExamples } from "@lwpir/doctest";

test("the manual's designs beat the published figures on fresh databases", () => {
  const [bits, gaussian] = runShellExamples("docs/codes.md").map((output) => JSON.parse(output));
  expect(bits.rate).toBeLessThanOrEqual(4);
  expect(bits.distortion).toBeLessThanOrEqual(1 / 8);
  expect(bits.leakage.worstGuess).toBeCloseTo(1 / 8, 12);
  // Weng et al. (2022), vector quantiser, leakage 1/2 and rate 4.
  expect(gaussian.rate).toBeLessThanOrEqual(4);
  expect(gaussian.distortion).toBeLessThan(0.828096);
}, 120_000);

test("the manual's library example runs", () => {
  expect(runJsExamples("docs/codes.md")).toEqual(["4 1\n"]);
}, 60_000);
