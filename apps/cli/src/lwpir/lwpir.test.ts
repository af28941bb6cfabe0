import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { runShellExamples } from "@lwpir/doctest";
import { sandbox } from "../testing.ts";

const { path, json, failure } = sandbox();

test("train reaches Theorem 2 at a point that the thesis could not, and audit's tables give the same figures", () => {
  const trained = json(
    "train --files 2 --length 1 --leakage 2/3 --distortion 0.25 --backend wasm --out s.json --plot s.svg",
  );
  expect(trained).toMatchObject({ rate: expect.closeTo(0.811278 / 3 + 1 / 3, 6), backend: "wasm" });
  expect(readFileSync(path("s.svg"), "utf8")).toContain("<svg");

  const audited = json("audit s.json --tables");
  expect(trained).toMatchObject({ rate: audited.rate, distortion: audited.distortion, leakage: audited.leakage });
  const { queryChannel, reconstruction }: Record<string, number[][]> = audited;
  let [guess, distortion] = [0, 0];
  reconstruction.forEach((estimates, q) => {
    guess += Math.max(queryChannel[0][q], queryChannel[1][q]) / 2;
    estimates.forEach(
      (estimate, w) =>
        (distortion += (queryChannel[0][q] * ((estimate ^ w) >> 1) + queryChannel[1][q] * ((estimate ^ w) & 1)) / 8),
    );
  });
  expect([guess, distortion]).toEqual([expect.closeTo(2 / 3, 8), expect.closeTo(0.25, 8)]);
});

test("two files that always agree cost one bit together, and the audit shows what that does elsewhere", () => {
  writeFileSync(path("twins.csv"), "\uFEFFid;A;B\r\n7;yes;Yes\r\n8;no;no\r\n9;;no\r\n");
  const bound = json("bound --data twins.csv --columns a,b --leakage 1/2 --distortion 0 --out twins.json");
  expect(bound).toMatchObject({ certificate: { lower: expect.closeTo(1, 9) }, rows: 2, skippedRows: 1 });
  writeFileSync(path("others.csv"), "0,1\n1,1\n");
  expect(json("audit twins.json --data others.csv").distortion).toBe(1 / 4);
});

test("a prior's names are matched to the data's columns, in any order", () => {
  writeFileSync(path("pp.csv"), "married,owner,parent\nyes,yes,no\nyes,no,no\nno,no,no\nno,yes,no\n");
  writeFileSync(path("pp-prior.csv"), "Parent,1\nowner,1\nmarried,8\n");
  const budget = "--prior pp-prior.csv --leakage 1 --distortion 0";
  // Nobody is a parent, so that file is free, and the others cost a bit each.
  expect(json(`bound --data pp.csv ${budget} --out pp.json`).certificate.upper).toBeCloseTo(0.9, 9);
  expect(json(`bound --data pp.csv --columns owner,married,parent ${budget}`).certificate.upper).toBeCloseTo(0.9, 9);
  expect(failure("audit pp.json --prior pp-prior.csv")).toContain("names its files");
});

test("bound answers the inverse questions, and takes a finite source", () => {
  expect(json("bound --files 16 --length inf --leakage 1/8 --rate 3.651485").certificate.upper).toBeCloseTo(1 / 8, 6);
  writeFileSync(path("die.csv"), "1\n1\n1\n1\n");
  expect(
    json("bound --files 3 --length inf --symbols die.csv --leakage 1/3 --distortion 0").certificate.lower,
  ).toBeCloseTo(6, 6);
});

test.each([
  ["train --files 4 --leakage 0.2 --distortion 0.1 --out no.json", "from 1/4"],
  ["train --leakage NaN --distortion 0.1 --out no.json", "finite number"],
  ["train --files 3 --length 3 --leakage 1 --distortion 0.1 --out no.json", "from 1 to 8"],
  ["train --source gaussian:1 --leakage 1 --distortion 0.1 --out no.json", "use design"],
  ["bound --files 6 --leakage 1 --distortion 0.1 --out no.json", "up to 4 bits"],
  ["bound --leakage 1 --distortion 0.1 --rate 1", "exactly one"],
  ["audit missing.json", "cannot read missing.json"],
])("%s is refused", (line, message) => {
  expect(failure(line)).toContain(message);
  expect(existsSync(path("no.json"))).toBe(false);
});

test("the examples in the docs run", () => {
  expect(runShellExamples("README.md").join()).toContain("the gap is 0");
  expect(runShellExamples("docs/lwpir.md").join()).toContain("0.603759");
  expect(runShellExamples("docs/bounds.md").join()).toContain("3.65148");
});
