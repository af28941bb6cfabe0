import { expect, test } from "@jest/globals";
import { sanitizer } from "@lwpir/infotheory/mechanism";
import { distortionMatrix, gapMechanism, solveGap, tableReport, tabulate } from "./index.ts";

const roles = { public: ["job"], private: "sex" };
const staff = (scale: number) => ({
  columns: ["sex", "job"],
  rows: Object.entries({ "F nurse": 15, "M nurse": 5, "F miner": 5, "M miner": 75 }).flatMap(([row, count]) =>
    Array<string[]>(count * scale).fill(row.split(" ")),
  ),
});

async function solved(scale: number, budget: number, independent = false) {
  const table = await tabulate(staff(scale), roles);
  const { privatizer } = await solveGap({ joint: table.joint, independent }, budget);
  const mechanism = gapMechanism(table, privatizer, { independent });
  return { mechanism, report: tableReport(table, mechanism) };
}

test("the report shows the leak that a lopsided prior hides", async () => {
  const { report } = await solved(1, 0.1, true);
  expect(report.blind).toEqual({ accuracy: 0.8, balancedAccuracy: 0.5 });
  expect(report.before.accuracy).toBeCloseTo(0.9, 12);
  expect(report.before.balancedAccuracy).toBeCloseTo((15 / 20 + 75 / 80) / 2, 12);
  // By hand: an eighth of the miners, or 10 rows, are released as nurses, which narrows 15 to 5 by 8.75 rows.
  expect(report.accuracy).toBeCloseTo(0.8125, 8);
  expect(report.balancedAccuracy).toBeCloseTo((15.625 / 20 + 65.625 / 80) / 2, 8);
  expect(report.distortion).toBeCloseTo(0.1, 8);
});

test("the interval of an unchanged table is the binomial one", async () => {
  const [low, high] = (await solved(100, 0)).report.intervals.accuracy;
  const margin = 1.96 * Math.sqrt((0.9 * 0.1) / 10_000);
  expect(Math.abs(low - (0.9 - margin))).toBeLessThan(margin / 4);
  expect(Math.abs(high - (0.9 + margin))).toBeLessThan(margin / 4);
});

test("the rows that come out leak what the report says", async () => {
  const { mechanism, report } = await solved(500, 0.05);
  const { joint } = await tabulate(sanitizer(mechanism, { keep: ["sex"] })(staff(500)), roles);
  const guessed = joint.reduce((total, row) => total + Math.max(...row), 0);
  expect(report.accuracy).toBeCloseTo(0.85, 8);
  expect(Math.abs(guessed / 50_000 - 0.85)).toBeLessThan(0.006);
});

test("an independent mechanism runs without the private column", async () => {
  const { mechanism } = await solved(1, 0, true);
  expect(sanitizer(mechanism)({ columns: ["job"], rows: [["miner"]] }).rows).toEqual([["miner"]]);
});

test("metrics weigh numbers by their own unit or by their variance", async () => {
  const rows = [
    [10, "a", "F"],
    [14, "b", "M"],
  ];
  const table = await tabulate({ columns: ["age", "job", "sex"], rows }, { public: ["age", "job"], private: "sex" });
  expect(distortionMatrix(table, "squared")?.[0]).toEqual([0, 17]);
  expect(distortionMatrix(table, "cells")?.[0]).toEqual([0, (16 / 4 + 1) / 2]);
});

test("a column cannot be both public and private", async () => {
  await expect(tabulate(staff(1), { public: ["sex"], private: "sex" })).rejects.toThrow("both public and private");
});
