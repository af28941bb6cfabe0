import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's examples run", () => {
  expect(runJsExamples("packages/io/README.md")).toEqual(["1.72 1.85 1\n", "<svg\n"]);
}, 30_000);
