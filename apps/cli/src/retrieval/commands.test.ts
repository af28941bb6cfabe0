import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { runJsExamples, runShellExamples } from "@lwpir/doctest";
import { range } from "@lwpir/infotheory";
import { sandbox } from "../testing.ts";
import { startServer } from "./testing.ts";

const { path, json, failure } = sandbox();

test("any files come back exactly, by name, and a failed get writes nothing", async () => {
  mkdirSync(path("notes/old"), { recursive: true });
  const names = ["a.txt", "b.bin", "empty", "old/c.txt", "old/é.txt", "z.txt"];
  names.forEach((name, i) =>
    writeFileSync(path(`notes/${name}`), name === "empty" ? "" : `${name}\0\r\n`.repeat(i + 1)),
  );
  expect(json("design --data notes --leakage 1/3 --distortion 0 --out notes.json").distortion).toBe(0);

  const server = await startServer(path(""), "notes.json --data notes --log log.txt");
  const get = (rest: string) => `get ${server.url} ${rest} --cache cache`;
  try {
    const first = json(get(`old/é.txt --out got --pin ${server.fingerprint}`));
    expect(readFileSync(path("got"))).toEqual(readFileSync(path("notes/old/é.txt")));
    expect(first.leakage.worstGuess).toBeCloseTo(1 / 3);
    expect(json(get("2 --out got")).setupBytes).toBeLessThan(first.setupBytes / 2);
    expect(readFileSync(path("got"))).toHaveLength(0);
    expect(failure(get("../notes.json --out none"))).toContain("not a valid name");
    expect(failure(get("a.txt --out none --max-leakage 1/4"))).toContain("exceeds the limit of 0.25");
  } finally {
    await server.stop();
  }
  expect(failure(get("a.txt --out none"))).toContain("cannot fetch the manifest");
  expect(existsSync(path("none"))).toBe(false);
  const log = readFileSync(path("log.txt"), "utf8");
  expect([log.match(/answers\/\w+\/\d/g)?.map((url) => url.at(-1)), log.includes(".txt")]).toEqual([["1", "0"], false]);
});

test("a scheme for a source is audited on fresh databases, and runs through serve and get", async () => {
  const report = json(
    "design --source bernoulli:0.5 --files 4 --length 60 --leakage 1/2 --distortion 0 --out bits.json",
  );
  expect(report).toMatchObject({ rate: expect.closeTo(2, 1), distortion: 0, counting: "bits" });
  const rows = ["001", "110", "011", "100"].map((bits) => `${[...bits.repeat(20)]}\n`);
  writeFileSync(path("bits.csv"), rows.join(""));
  const server = await startServer(path(""), "bits.json --data bits.csv");
  try {
    json(`get ${server.url} 2 --out row.csv --cache cache`);
    expect(readFileSync(path("row.csv"), "utf8")).toBe(rows[2]);
  } finally {
    await server.stop();
  }
});

test.each([
  ["--leakage 1/2", "give --distortion or --rate"],
  ["--leakage 0 --rate 1", "leakage is 0"],
  ["--leakage 1/20 --distortion 0", "has 12 files, but leakage 0.05 needs from 20"],
  ["--leakage 1/2 --distortion 0.1", "needs at least 20"],
])("design %s is refused", (options, message) => {
  writeFileSync(
    path("few.csv"),
    range(12)
      .map((i) => `${i},${i * i}`)
      .join("\n"),
  );
  expect(failure(`design --data few.csv ${options} --out none`)).toContain(message);
});

test("the manual's examples run", () => {
  expect(runShellExamples("docs/retrieval.md").join()).toContain("Leakage, worst query");
  expect(runJsExamples("docs/retrieval.md")).toEqual(["third 0.5\n"]);
});
