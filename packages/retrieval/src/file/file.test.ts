import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { evaluate } from "../table/evaluate.ts";
import type { TableScheme } from "../table/scheme.ts";
import { parseScheme, stringifyScheme } from "./index.ts";

const text = readFileSync(new URL("../../fixtures/table-v1.json", import.meta.url), "utf8");

test("a version 1 table scheme opens whole", () => {
  const scheme = parseScheme(text) as TableScheme;
  expect(stringifyScheme(scheme)).toBe(text);
  expect(evaluate(scheme)).toMatchObject({
    rate: expect.closeTo(0.905639, 6),
    distortion: 1 / 8,
    leakage: { guess: 3 / 4 },
  });
});

test.each([
  [text.slice(0, 100), "cut off"],
  [text.replace('"version":1', '"version":2'), "version 2, but this release reads version 1: it is newer"],
  ["[1]", "not a scheme file"],
  [text.replace("2147483648,0]", "2147483647,0]"), "queryWeights.0: must sum to 2^32"],
  [text.replace("[0,0,0,3]", "[0,0,0,4]"), "from 0 to 3"],
  [text.replace('"files":2', '"files":3'), "must have 8 entries"],
])("refuses a bad file (%#)", (bad, message) => {
  expect(() => parseScheme(bad)).toThrow(message);
});
