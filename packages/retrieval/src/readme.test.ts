import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's example runs", () => {
  expect(runJsExamples("packages/retrieval/README.md")[0]).toMatch(/^true\n0.5\n/);
});
