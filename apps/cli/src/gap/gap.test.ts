import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { runJsExamples, runShellExamples } from "@lwpir/doctest";
import { sandbox } from "../testing.ts";

const { path, run, json, failure } = sandbox();
const save = (name: string, text: string) => writeFileSync(path(name), text);
const read = (name: string) => readFileSync(path(name), "utf8");

// The thesis's distribution, exactly, and a row with an empty cell.
save(
  "staff.csv",
  `name,job,sex\n${"A,caf\u00e9,F\n".repeat(3)}B,caf\u00e9,M\nC,mine,F\n${"D,mine,M\n".repeat(3)}E,,F\n`,
);
const SOLVE = "gap solve staff.csv --public JOB --private sex";

test("solve reports the optimum with its certificate, and counts the incomplete row", () => {
  expect(json(`${SOLVE} --distortion 1/10`)).toMatchObject({
    accuracy: expect.closeTo(0.65, 8),
    distortion: expect.closeTo(0.1, 8),
    certificate: { lower: expect.closeTo(0.65, 8) },
    before: { accuracy: 0.75 },
    blind: { accuracy: 0.5 },
    skippedRows: 1,
  });
});

test("apply writes only what the mechanism covers, however the file spells names and accents", () => {
  json(`${SOLVE} --distortion 0 --out same.json`);
  save("new.csv", "Sex;Name;Job\nF;=Ann;cafe\u0301\nM;;mine\n");
  expect(json("apply same.json new.csv --out out.csv")).toMatchObject({ rows: 2, leftOut: ["sex", "Name"] });
  expect(read("out.csv")).toBe("job\ncaf\u00e9\nmine\n");
  expect(run("apply same.json - --keep name --out -", read("new.csv")).stdout).toBe(
    `job,Name\ncaf\u00e9,"'=Ann"\nmine,\n`,
  );

  save("odd.csv", "job,sex\nmine,F\npilot,M\n");
  expect(failure("apply same.json odd.csv --out never.csv")).toContain('odd.csv, line 3: job = "pilot" was not seen');
  expect(existsSync(path("never.csv"))).toBe(false);
  expect(json("apply same.json odd.csv --unseen drop --out out.csv")).toMatchObject({ rows: 1, unseenRows: 1 });
  expect(failure("apply same.json odd.csv --out odd.csv")).toContain("named twice");
});

test("a column of numbers gets a network, an estimate, and a release of numbers", () => {
  json("gap sample --kind gaussian --rows 400 --out numbers.csv");
  const report = json("gap train numbers.csv --public x --private y --distortion 4 --steps 20 --out net.json");
  expect(report).toMatchObject({ model: "network", metric: "squared", method: "estimate", numeric: ["x"] });
  expect(json("apply net.json numbers.csv --out out.csv").rows).toBe(400);
  const levels = JSON.parse(read("net.json")).features[0].values;
  expect(levels).toEqual(expect.arrayContaining(read("out.csv").trim().split("\n").slice(1).map(Number)));
}, 60_000);

test("a stray word among numbers is an error, not a reason to read them as labels", () => {
  save("ages.csv", "age,sex\n20,F\n30,M\n40,F\nNA,M\n");
  const message = failure("gap solve ages.csv --public age --private sex --metric squared --distortion 1");
  expect(message).toMatch(/line 5.*"NA".*--categorical/);
});

test("the manual's examples run", () => {
  const [solved, trained] = runShellExamples("docs/gap.md");
  expect(solved).toMatch(/after +0\.6[^]*Optimal[^]*Released 10000 rows of x/);
  expect(trained).toMatch(/after +0\.6/);
  expect(runJsExamples("docs/gap.md")[0]).toMatch(/lower: 0\.6[^]*\[ 'job' \]/);
}, 60_000);
