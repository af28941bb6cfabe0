import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { runShellExamples } from "@lwpir/doctest";
import { binaryEntropy, estimateInformation, jointFromTable, mutualInformation, range } from "@lwpir/infotheory";
import { sandbox } from "../testing.ts";

const { path, json, failure } = sandbox();

const counts: Record<string, number[]> = { clerk: [9, 1], driver: [8, 2], miner: [2, 18] };
const people = Object.entries(counts).flatMap(([job, row]) =>
  row.flatMap((count, ill) => range(200 * count).map((i) => [job, ill, i % 2])),
);
writeFileSync(path("people.csv"), ["Job,ill,coin", ...people, "clerk,,0"].join("\n"));
writeFileSync(path("xor.csv"), "a,b,c,n\n0,0,0,30\n0,1,1,30\n1,0,1,10\n1,1,0,10\n");

test("measure matches the hand calculation, and counts the row that it leaves out", () => {
  const information = binaryEntropy(19 / 40) - 0.75 * binaryEntropy(0.1) - 0.25 * binaryEntropy(0.2);
  expect(json("measure people.csv --x ill --y job")).toMatchObject({
    entropyY: expect.closeTo(1.5, 12),
    mutualInformation: expect.closeTo(information, 12),
    guess: 35 / 40,
    sparse: false,
    skippedRows: 1,
  });
});

test("measure conditions, joins columns, and tells counts from weights", () => {
  const bits = expect.closeTo(binaryEntropy(0.25), 12);
  expect(json("measure xor.csv --x a --y b --given c --count n")).toMatchObject({
    mutualInformation: bits,
    sparse: false,
  });
  expect(json("measure xor.csv --x a --y b,c --weight n")).toMatchObject({
    mutualInformation: bits,
    guess: 1,
    sparse: true,
  });
});

test("anyone can recompute a funnel's figures from its tables, and the applied mechanism meets them", () => {
  const result = json("funnel solve people.csv --public job --private ill --utility 0.8 --tables --out m.json");
  const table = result.inputs.map(([job]: string[], x: number) =>
    counts[job].map((count) => result.channel[x].map((p: number) => p * count)),
  );
  const joint = jointFromTable(["x", "y", "u"], table);
  expect(mutualInformation(joint, "x", "u")).toBeCloseTo(result.utilityBits, 10);
  expect(mutualInformation(joint, "y", "u")).toBeCloseTo(result.leakageBits, 10);
  expect(result.utilityBits).toBeGreaterThanOrEqual(0.8);

  json("apply m.json people.csv --keep ill --out out.csv");
  const [header, ...rows] = readFileSync(path("out.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const [groups, ills] = [0, 2].map((c) => rows.slice(0, people.length).map((row) => row[c]));
  expect(header).toEqual(["group", "Job", "ill"]);
  // The bound is over six standard errors wide.
  expect(Math.abs(estimateInformation(groups, ills).mutualInformation - result.leakageBits)).toBeLessThan(0.04);
});

test.each([
  ["funnel solve people.csv --public job --private ill --utility 2", "must be from 0 to 1.5"],
  ["funnel solve people.csv --public job,ILL --private ill --utility 1", '"ill" cannot be both --public and --private'],
  ["funnel bottleneck people.csv --input job --relevant ill --out m.json", "--out needs --relevance"],
  ["measure people.csv --x job --y ill --weight job", 'line 2, column "Job"'],
])("%s is refused with its cause", (line, message) => {
  expect(failure(line)).toContain(message);
});

test("the manual's examples run", () => {
  expect(runShellExamples("docs/measures.md")[0]).toMatch(/I\(admitted; sex\) +0\.066/);
  const [solved, compressed, rounds] = runShellExamples("docs/funnel.md");
  expect(solved).toMatch(/this mechanism +1\.5 /);
  expect(compressed).toMatch(/ 0\.2\n/);
  expect(rounds).toContain("Saved round-1.json, round-2.json, round-3.json");
});
