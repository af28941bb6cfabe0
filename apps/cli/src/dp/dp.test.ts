import { execFile } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { runShellExamples } from "@lwpir/doctest";
import { binary, sandbox } from "../testing.ts";

const { path, run, json, failure } = sandbox();
const save = (name: string, text: string) => writeFileSync(path(name), text);
// At this ε the noise is nil, which leaves the arithmetic to check.
const EXACT = "--epsilon 1e12";
save("pay.csv", "job;pay\ncook;1,5\ncook;2.5\nvet;900\nvet;\nspy;NaN\n");

test("a release clamps, reads each cell alone, and leaves out what it cannot use", () => {
  expect(json(`dp sum pay.csv --column pay --bounds -1,10 ${EXACT}`)).toMatchObject({
    value: expect.closeTo(14, 6),
    leftOut: { value: 2 },
  });
  expect(json(`dp count pay.csv --column job --equals vet ${EXACT}`).value).toBe(2);
  expect(json(`dp histogram pay.csv --column job --labels vet,pilot ${EXACT}`)).toMatchObject({
    value: [2, 0],
    leftOut: { value: 3 },
  });
});

test("one row cannot change how the others are read", () => {
  save("marks.csv", "id;x\n1;0,5\n2;1.250\n3;1.250\n");
  expect(json(`dp sum marks.csv --column x --bounds 0,5000 ${EXACT}`).value).toBeCloseTo(3, 5);
  expect(json(`dp sum marks.csv --column x --bounds 0,5000 --decimal comma ${EXACT}`).value).toBeCloseTo(2500.5, 5);
});

test("a rare value, or a bad or empty cell, changes nothing but noisy figures", () => {
  const rows = `job,pay\n${"cook,3\n".repeat(4321)}`;
  save("without.csv", rows);
  save("with.csv", `${rows}spy,secret\n`);
  for (const query of ["mean @ --column pay --bounds 0,9", "histogram @ --column job"]) {
    const [one, other] = ["with.csv", "without.csv"].map((file) => {
      const { status, stdout } = run(`dp ${query.replace("@", file)} --epsilon 0.1 --json`);
      return { status, shape: stdout.replace(/-?\d[\d.e-]*/g, "#") };
    });
    expect(one).toEqual({ ...other, status: 0 });
  }
});

test("releases that run at once cannot overspend a budget, and a failed one costs nothing", async () => {
  json("dp budget account.json --epsilon 1");
  expect(failure("dp count missing.csv --epsilon 0.4 --budget account.json")).toContain("no such file");
  const spend = () =>
    new Promise<string>((resolve) =>
      execFile(
        process.execPath,
        [binary, ..."dp count pay.csv --epsilon 0.4 --budget account.json".split(" ")],
        { cwd: path("") },
        (_, stdout, stderr) => resolve(stdout || stderr),
      ),
    );
  const outputs = await Promise.all([spend(), spend(), spend()]);
  expect(outputs.filter((output) => output.includes("would overspend"))).toHaveLength(1);
  expect(json("dp budget account.json").spent.epsilon).toBe(0.8);
  expect(failure("dp budget account.json --epsilon 9")).toContain("would forget");
});

test("reports round-trip by label, and bad ones are refused with the cause", () => {
  save("jobs.txt", "vet\npilot\ncook\nspy\n");
  const randomize = "ldp randomize pay.csv --column job --domain jobs.txt";
  expect(json(`${randomize} --epsilon 30 --out a.jsonl`).reports).toBe(5);
  expect(json("ldp estimate a.jsonl").frequencies).toEqual([0.4, 0, 0.4, 0.2].map((share) => expect.closeTo(share, 6)));

  json(`${randomize} --epsilon 20 --out b.jsonl`);
  expect(failure("ldp estimate a.jsonl b.jsonl")).toMatch(/b.jsonl, line 1: .*epsilon is 20, not 30/);
  save("cut.jsonl", readFileSync(path("a.jsonl"), "utf8").replace('"count"', '"more":true,"count"'));
  expect(failure("ldp estimate cut.jsonl")).toContain("cut off");
  expect(failure(`${randomize} --epsilon 0 --out c.jsonl`)).toContain("epsilon is 0");
  expect(failure(`${randomize} --epsilon 1 --out pay.csv`)).toContain("named twice");
  save("few.txt", "cook\nvet\n");
  expect(failure("ldp randomize pay.csv --column job --domain few.txt --epsilon 1 --out c.jsonl")).toContain(
    'line 6: "spy" is outside the domain',
  );
  expect(existsSync(path("c.jsonl"))).toBe(false);
});

test("the manual's central examples run", () => {
  const [releases, budget, audits] = runShellExamples("docs/dp.md");
  expect(releases).toMatch(/\[0, 20\) +7\d\d\d/);
  expect(budget).toMatch(/most for the next +0\.75/);
  expect(audits).toMatch(/sensitivity +0\.0666667[^]*infers +1\n/);
});

test("the manual's local examples run", () => {
  const [first, , merged, bootstrap, simulation] = runShellExamples("docs/ldp.md");
  expect(first).toMatch(/\nnone +0\.5/);
  expect(merged).toContain("unbiased estimate from 50000 reports");
  expect(bootstrap).toMatch(/reveals the item's tier[^]*\nnone +0\.5[^]*from 150000 reports/);
  expect(simulation).toMatch(/\nbootstrap +10000 /);
});
