import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's example runs", () => {
  expect(runJsExamples("packages/models/README.md")[0]).toMatch(/^(native|wasm) \[ 2, 0.415 \]/);
});
