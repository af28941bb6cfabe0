import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { runShellExamples } from "@lwpir/doctest";

const out = mkdtempSync(join(tmpdir(), "lwpir-report-"));
afterAll(() => rmSync(out, { recursive: true }));
const main = fileURLToPath(new URL("../../dist/main.js", import.meta.url));
const bench = (...args: string[]) =>
  execFileSync(process.execPath, [main, ...args, "--quick", "--out", out], { encoding: "utf8", stdio: "pipe" });
const record = (name: string) => JSON.parse(readFileSync(join(out, `${name}.json`), "utf8"));

let printed: string;
beforeAll(() => {
  const outcome = { tables: [{ title: "<script>document.title = 'ran'</script>", rows: [{ "<b>": "<i>" }] }] };
  writeFileSync(
    join(out, "dp-notes.json"),
    JSON.stringify({ name: "dp-notes", about: "<u>", date: "", seconds: 1, outcome }),
  );
  printed = bench("interaction", "lwpir-census");
});

test("a suite without its data is skipped, and says how to get it", () => {
  expect(printed).toContain("Skipped: lwpir-census");
  expect(record("lwpir-census").outcome.skipped).toContain("--data");
  expect(readFileSync(join(out, "interaction-1.csv"), "utf8")).toContain("1.38749");
});

test("an unknown suite is refused, with the names of the real ones", () => {
  expect(() => bench("nonesuch")).toThrow(/no suite nonesuch.*lwpir-thesis/);
});

test("an interrupted run skips the suites that it finished", () => {
  const { date } = record("interaction");
  const request = JSON.stringify([["lwpir-census", "interaction"], { quick: true, out }]);
  rmSync(join(out, "lwpir-census.json"));
  writeFileSync(join(out, ".unfinished"), JSON.stringify({ request, started: date }));
  expect(bench("interaction", "lwpir-census")).toContain("Resuming: 1 of 2");
  expect(record("interaction").date).toBe(date);
});

const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();
(executablePath || process.env.CI ? test : test.skip)(
  "in Chromium the report draws its charts, fetches nothing, and keeps text as text",
  async () => {
    const { chromium }: typeof import("playwright-core") = createRequire(import.meta.url)("playwright-core");
    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage();
      const requests: string[] = [];
      page.on("request", (request) => requests.push(request.url()));
      const url = pathToFileURL(join(out, "report.html")).href;
      await page.goto(url);
      expect(requests.filter((request) => !request.startsWith("data:"))).toEqual([url]);
      expect(await page.evaluate("Math.min(...[...document.images].map((image) => image.naturalWidth))")).toBe(640);
      expect(await page.locator("script, b, i, u").count()).toBe(0);
      expect(await page.locator("td.skipped").count()).toBe(1);
    } finally {
      await browser.close();
    }
  },
);

test("the examples in the docs run", () => {
  expect(runShellExamples("docs/bench.md")[1]).toContain("4.24803");
});
