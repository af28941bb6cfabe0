import { expect, test } from "@jest/globals";
import { runJsExamples } from "@lwpir/doctest";

test("the README's examples print what their comments say", () => {
  expect(runJsExamples("packages/infotheory/README.md")).toEqual([
    "0.3113\n0.321928095 0.321928095\n1 true\n",
    "0.7370\n",
  ]);
});
