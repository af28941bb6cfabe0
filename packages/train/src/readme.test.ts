import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's example runs", () => {
  expect(runJsExamples("packages/train/README.md")[0]).toMatch(/^0.603759\n/);
});
