import { readFileSync } from "node:fs";
import { expect, jest, test } from "@jest/globals";
import fc from "fast-check";
import { seededRandom } from "../random.ts";
import { MECHANISM_HEADER, parseMechanism, sanitizer, tableMechanism, type NetworkMechanism } from "./index.ts";

const text = readFileSync(new URL("table-v1.json", import.meta.url), "utf8");
const jobs = parseMechanism(text);
const columns = ["name", "sex", "job"];
const people = (...rows: string[]) => ({ columns, rows: rows.map((row) => row.split(" ")) });

test("a channel becomes the stored version 1 file, without its zeros", () => {
  const built = tableMechanism({
    hides: ["sex"],
    reads: ["job", "sex"],
    writes: ["job"],
    inputs: [
      ["nurse", "F"],
      ["nurse", "M"],
      ["miner", "M"],
    ],
    outputs: [["nurse"], ["miner"]],
    channel: [[0.75, 0.25], Float64Array.of(1, 1e-15), new Map([[1, 1]])],
  });
  expect(built).toEqual(jobs);
});

test("rows are released at the stored chances", () => {
  const { rows } = sanitizer(jobs, { random: seededRandom(1) })(people(...Array(20_000).fill("Ann F nurse")));
  expect(Math.abs(rows.filter(([job]) => job === "miner").length / 20_000 - 0.25)).toBeLessThan(0.01);
});

test("the default randomness is Web Crypto's", () => {
  const spy = jest.spyOn(crypto, "getRandomValues");
  sanitizer(jobs)(people("Ann F nurse"));
  expect(spy).toHaveBeenCalled();
});

test("private and uncovered columns are left out unless they are kept", () => {
  expect(sanitizer(jobs)(people("Bob M miner"))).toEqual({ columns: ["job"], rows: [["miner"]] });
  expect(sanitizer(jobs, { keep: ["name", "sex"] })(people("Bob M miner"))).toEqual({
    columns: ["job", "name", "sex"],
    rows: [["miner", "Bob", "M"]],
  });
  expect(() => sanitizer(jobs, { keep: ["job"] })).toThrow('"job" cannot be kept');
});

test("an unseen value or combination is refused by name, or dropped on request", () => {
  expect(() => sanitizer(jobs)(people("Bob M pilot"))).toThrow(/^job = "pilot" was not seen/);
  expect(() => sanitizer(jobs)(people("Eve F miner"))).toThrow('job = "miner" with sex = "F" was not seen');
  expect(sanitizer(jobs, { unseen: "drop" })(people("Eve F miner", "Bob M nurse")).rows).toEqual([["nurse"]]);
});

const network: NetworkMechanism = {
  ...MECHANISM_HEADER,
  kind: "network",
  hides: ["sex"],
  features: [
    { name: "age", values: [20, 40, 60], mean: 40, deviation: 10, continuous: true },
    { name: "job", values: ["nurse", "miner"] },
  ],
  layers: [{ weights: [0], bias: [0] }],
  noise: 0,
  bypass: 0,
};

test("a network's rows stay in step with its chances across batches and dropped rows", () => {
  // The stand-in network makes the old 60 and the others 20, and swaps the jobs.
  const forward = (_: unknown, codes: readonly ArrayLike<number>[]) =>
    Float32Array.from(codes.flatMap((code) => [+(code[0] < 50), 0, +(code[0] >= 50), code[1], 1 - code[1]]));
  const repeat = <T>(rows: T[]) => Array.from({ length: 700 }, () => rows).flat();
  const data = {
    columns: ["job", "age"],
    rows: repeat([
      ["nurse", 71.5],
      ["pilot", 30],
      ["miner", 18],
    ]),
  };
  expect(sanitizer(network, { forward, unseen: "drop" })(data).rows).toEqual(
    repeat([
      [60, "miner"],
      [20, "nurse"],
    ]),
  );
  expect(() => sanitizer(network, { forward })(data)).toThrow('job = "pilot" was not seen');
  expect(() => sanitizer(network)).toThrow("needs `forward`");
});

test.each([
  [text.slice(0, 100), "cut off"],
  ["null", "not a mechanism"],
  [text.replace('"version": 1', '"version": 2'), "has version 2"],
  [text.replace("1073741824", "1073741825"), "sum to 2^32"],
  [text.replace('"writes": ["job"]', '"writes": ["sex"]'), "writes a column that it hides"],
  [text.replace('["nurse", "M"]', '["nurse", "F"]'), "listed twice"],
])("a bad file is refused with its cause (%#)", (bad, cause) => {
  expect(() => parseMechanism(bad)).toThrow(cause);
});

test("whichever value of a file is replaced, it opens or gets a RangeError", () => {
  const files = fc.constantFrom(jobs, { ...network, secret: { name: "sex", values: ["F", "M"] } });
  fc.assert(
    fc.property(files, fc.nat(50), fc.jsonValue({ maxDepth: 1 }), (mechanism, place, junk) => {
      let seen = 0;
      try {
        parseMechanism(JSON.stringify(mechanism, (_, value) => (seen++ === place ? junk : value)));
      } catch (error) {
        expect(error).toBeInstanceOf(RangeError);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a caller cannot change later releases through a released row", () => {
  const [row] = sanitizer(jobs)(people("Bob M miner")).rows;
  expect(() => ((row as string[])[0] = "pilot")).toThrow(TypeError);
});
