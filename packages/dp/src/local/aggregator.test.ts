import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { range, seededRandom } from "@lwpir/infotheory";
import fc from "fast-check";
import { settingsFor } from "../testing.ts";
import * as ldp from "./index.ts";

const mechanisms = [...ldp.plainMechanisms, ...ldp.relaxedMechanisms];
const fixture = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

function read(line: string) {
  const reports = ldp.decodeReports(line);
  const aggregator = ldp.createAggregator(reports.parameters);
  aggregator.add(reports);
  return aggregator;
}

test.each(mechanisms)("%s: reports sent as text to two machines and merged give the same counts", (mechanism) => {
  const settings = settingsFor(mechanism, 40, 2);
  const [whole, ...machines] = range(3).map(() => ldp.createAggregator(settings));
  const batches = [
    ...ldp.createClient(settings).batches(
      range(500).map((i) => i % 40),
      100,
    ),
  ];
  batches.forEach((reports, b) => {
    whole.add(reports);
    machines[b % 2].add(ldp.decodeReports(ldp.encodeReports(reports)));
  });
  machines[0].merge(ldp.restoreAggregator(machines[1].serialize()));
  expect(machines[0].reports).toBe(500);
  expect(machines[0].serialize()).toBe(whole.serialize());
});

test("labels stand for their positions", () => {
  const settings = { domain: ["flu", "cold", "none"], epsilon: 40 };
  const aggregator = ldp.createAggregator(settings);
  aggregator.add(ldp.createClient(settings).randomizeAll(["none", "flu", "none", 2]));
  [0.25, 0, 0.75].forEach((share, item) => expect(aggregator.estimate()[item]).toBeCloseTo(share, 6));
});

test("clients are random unless told otherwise", () => {
  const words = () => ldp.createClient({ domain: 1000, epsilon: 1 }).randomize(0).words.join();
  expect(words()).not.toBe(words());
});

test.each([-1, 4, 1.5, NaN, 2 ** 32, "1", null, undefined, true])("the value %p is outside the domain", (value) => {
  const client = ldp.createClient({ domain: 4, epsilon: 1 });
  expect(() => client.randomizeAll([0, value as number])).toThrow(
    /outside the domain, which is the whole numbers 0 to 3/,
  );
});

test.each([
  [{ epsilon: 0 }, /epsilon is 0, but must be positive/],
  [{ epsilon: -1, mechanism: "hadamard" }, /epsilon is -1/],
  [{ epsilon: NaN }, /epsilon is NaN/],
  [{ epsilon: "1" }, /epsilon is "1"/],
  [{ epsilon: 1e-9, mechanism: "krr", domain: 1e6 }, /pure noise/],
  [{ domain: 1 }, /from 2 to 4194304/],
  [{ domain: 1e9 }, /from 2 to 4194304/],
  [{ domain: ["a", "a"] }, /"a" is listed twice/],
  [{ mechanism: "oracle" }, /must be one of krr/],
  [{ heavy: [0] }, /heavy belongs to the mechanism split/],
  [{ mechanism: "high-low" }, /sensitive is missing/],
  [{ mechanism: "block", blocks: [[0, 1], [1]] }, /item 1 .* listed twice/],
  [{ mechanism: "split", heavy: [9] }, /9 is outside the domain/],
  [{ mechanism: "tiered-krr", tiers: [{ epsilon: 0, items: [1] }] }, /epsilon is 0/],
  [{ mechanism: "sketch", width: 100 }, /must be one of 32, 64/],
])("the settings %j are refused", (change, cause) => {
  expect(() => ldp.createClient({ domain: 4, epsilon: 1, ...change } as ldp.Settings)).toThrow(cause);
});

test.each([
  [{ epsilon: 2 }, "epsilon is 2, not 1"],
  [{ domain: ["b", "a", "c"] }, 'domain is ["b","a","c"], not ["a","b","c"]'],
  [{ sensitive: ["b"] }, "sensitive is [1], not [0]"],
  [{ mechanism: "krr", sensitive: undefined }, 'mechanism is "krr", not "high-low"'],
])("reports made with %j are refused, and change nothing", (change, cause) => {
  const settings = { mechanism: "high-low", domain: ["a", "b", "c"], epsilon: 1, sensitive: ["a"] } as const;
  const other = { ...settings, ...change } as ldp.Settings;
  const aggregator = ldp.createAggregator(settings);
  expect(() => aggregator.add(ldp.createClient(other).randomize("a"))).toThrow(cause);
  expect(() => aggregator.merge(ldp.createAggregator(other))).toThrow(cause);
  expect(() => aggregator.estimate()).toThrow("no reports");
});

test.each(mechanisms)("%s refuses a batch with an impossible report, and counts none of it", (mechanism) => {
  const aggregator = ldp.createAggregator(settingsFor(mechanism, 14, 1));
  const reports = ldp.createClient(aggregator.parameters).randomizeAll([0, 1]);
  expect(() => aggregator.add({ ...reports, count: 3 })).toThrow("3 reports must have");
  reports.words[reports.words.length / 2] = 2 ** 14;
  expect(() => aggregator.add(reports)).toThrow("the most possible");
  expect(Array.from(aggregator.counts).every((count) => count === 0)).toBe(true);
});

test("each relaxation says what it reveals", () => {
  const reveals = (mechanism: ldp.MechanismName, k = 14) =>
    ldp.guarantee(ldp.createClient(settingsFor(mechanism, k, 1)).parameters).reveals;
  expect(reveals("split")).toBe("Every report reveals the item's tier with certainty.");
  expect(reveals("block", 3)).toContain("alone in its block (here 1)");
  expect(reveals("high-low")).toContain("0.462");
  expect(reveals("tiered-krr")).toContain("largest ε, 2");
});

test("version 1 reports of every mechanism open, and mean what they meant", () => {
  // Each line holds reports of item 37 of 40, at ε = 4.
  const lines = fixture("reports-v1.jsonl").trim().split("\n");
  expect(lines.map((line) => read(line).parameters.mechanism)).toEqual(mechanisms);
  for (const line of lines) expect(read(line).rawEstimate().frequencies[37]).toBeGreaterThan(0.7);
});

test("a version 1 aggregate opens", () => {
  // By hand: at ε = ln 3, p = 3/4 and q = 1/4, so 60 of 100 means (0.6 − 0.25)/0.5.
  expect(ldp.restoreAggregator(fixture("aggregate-v1.json")).rawEstimate().frequencies[0]).toBeCloseTo(0.7, 8);
});

test("cut-off, newer and foreign text is refused with the cause", () => {
  const line = ldp.encodeReports(ldp.createClient({ domain: 4, epsilon: 1 }).randomize(0));
  expect(() => read(line.slice(0, -9))).toThrow("cut off");
  expect(() => read(line.replace('"version":1', '"version":2'))).toThrow("has version 2");
  expect(() => ldp.restoreAggregator(line)).toThrow("must be lwpir-ldp-aggregate");
  expect(() => ldp.restoreAggregator(fixture("aggregate-v1.json").replace("60", "600"))).toThrow("a counter is 600");
});

test("damaged text either opens or gets a RangeError", () => {
  const junk = fc.constantFrom("null", "-1", "0.5", "[]", "{}", '""', '"x"', "[null]", "[[]]", "true", "1e999");
  const texts = mechanisms.flatMap((mechanism) => {
    const line = ldp.encodeReports(
      ldp.createClient(settingsFor(mechanism, 5, 1), seededRandom(1)).randomizeAll([0, 4]),
    );
    return [[line, read] as const, [read(line).serialize(), ldp.restoreAggregator] as const];
  });
  fc.assert(
    fc.property(fc.constantFrom(...texts), fc.nat(), junk, ([text, open], place, value) => {
      const keys = [...text.matchAll(/"\w+":/g)];
      const [key] = keys[place % keys.length];
      try {
        open(text.replace(key, `${key}${value},"was":`)).estimate();
      } catch (error) {
        expect(error).toBeInstanceOf(RangeError);
      }
    }),
    { seed: 5, numRuns: 1500 },
  );
});
