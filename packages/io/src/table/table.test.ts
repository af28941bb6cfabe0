import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { bitColumn, categoryColumn, numberColumn, readList, readTable, streamTable, writeTable } from "./index.ts";
import { scratchFiles } from "./testing.ts";

const save = scratchFiles();
const clean = "town,mean height,smoker\nBodø,1.5,1\n?,-2.25,0\nBodø,1234,0\n";
const utf16 = Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}`, "utf16le");

test.each<[string, string | Uint8Array]>([
  ["commas", clean],
  ["semicolons and decimal commas", clean.replaceAll(",", ";").replaceAll(".", ",").replace("1234", "1.234")],
  ["semicolons and decimal points", clean.replaceAll(",", ";")],
  ["bars", clean.replaceAll(",", "|")],
  ["a byte order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ["CR", clean.replaceAll("\n", "\r")],
  ["mixed line ends", clean.replace("\n", "\r\n")],
  ["UTF-16LE with tabs", utf16],
  ["UTF-16BE", Buffer.from(utf16).swap16()],
  ["spaces before quotes", clean.replace(/[^,\n]+/g, ' "$&" ').replace("1234", "1,234")],
  ["empty rows", clean.replaceAll("\n", "\n\n,,\n  \n")],
  ["a title", `Heights, by town\n\n${clean}`],
  ["a padded title and notes", `town,,\nExported,2024-05-01,\n,,\n${clean}`],
  ["a trailing delimiter", clean.replaceAll("\n", ",\n")],
  ["other spellings", "TOWN,Mean_Height,Smoker\nBodø,15e-1,TRUE\n?,\u22122.25,no\nBodø,1234.0,False"],
])("a file with %s gives the clean values", async (_, content) => {
  const table = await readTable(save(content), ["smoker", "town", "mean height"]);
  const towns = new Map<string, number>();
  expect([...categoryColumn(table, "town", towns)]).toEqual([0, 1, 0]);
  expect([...towns.keys()]).toEqual(["Bodø", "?"]);
  expect([...numberColumn(table, "mean height")]).toEqual([1.5, -2.25, 1234]);
  expect([...bitColumn(table, "smoker")]).toEqual([1, 0, 0]);
  expect(table.skippedRows).toBe(0);
});

test("a gzipped file is unpacked, and one that is cut off is refused", async () => {
  expect((await readTable(save(gzipSync(clean), "a.csv.gz"))).rows).toHaveLength(3);
  await expect(readTable(save(gzipSync(clean).subarray(0, 40), "a.csv.gz"))).rejects.toThrow("cut off");
});

test("one column with decimal commas is not split at them", async () => {
  expect([...numberColumn(await readTable(save("x\n1,5\n2\n-0,25\n"), ["x"]), "x")]).toEqual([1.5, 2, -0.25]);
});

test("a row is left out and counted only if a named column is empty", async () => {
  const path = save("a,b,c\n1,,x\n,2,y\n3,4,\n");
  expect(await readTable(path, ["b"])).toMatchObject({ rows: [["2"], ["4"]], lines: [3, 4], skippedRows: 1 });
  expect(await readTable(path, ["b", "a"], { others: true })).toMatchObject({ rows: [["3", "4", ""]], skippedRows: 2 });
});

test.each<[string | Uint8Array, RegExp]>([
  ["", /has no rows of data/],
  ["age,b\n", /has no rows of data/],
  ["aeg,b\n1,2\n", /no column "age"; did you mean "aeg"\?/],
  ["height,width\n1,2\n", /its columns are "height", "width"/],
  ["Age,AGE\n1,2\n", /2 columns named "age"/],
  ["age,b\n,2\n", /every row .* has an empty cell in "age"/],
  ['age,b\n1,"x\ny"\n\n2,z\n3\n4,w\n', /line 6: expected 2 cells, but found 1/],
  ['age,b\n1,2\n3,"x\n4,5\n', /line 3: a quoted cell is not closed/],
  ["age,b\n1,2\nn/a,3\n", /line 3, column "age": "n\/a" is not a finite number/],
  ["age,b\n0x10,2\n", /not a finite number/],
  ["age,b\n1e999,2\n", /not a finite number/],
  ['age,b\n"1,234",2\n', /could be 1.234 or 1234/],
  ["age;b\n1.234;2\n", /could be 1.234 or 1234/],
  ["b,age\nx,1\ny,2\nTotal,3\n", /line 4: "Total" looks like a row of totals/],
  [Buffer.from("age,b\n1,Bodø\n", "latin1"), /not UTF-8 or UTF-16/],
  [`age,b\n1,"${"x".repeat(2 ** 25)}`, /line 2: the row is longer/],
])("bad file %# is refused with its cause", async (content, cause) => {
  await expect(readTable(save(content), ["age"]).then((table) => numberColumn(table, "age"))).rejects.toThrow(cause);
});

test("quotes, line breaks and letters survive the edges of chunks", async () => {
  const count = 30_000;
  const rows = Array.from({ length: count }, (_, i) => `${i}, "ø, ""${i}""\r\n€"\r\n`);
  let [seen, batches, wrong] = [0, 0, 0];
  for await (const batch of streamTable(save(`n,text\r\n${rows.join("")}`))) {
    batch.rows.forEach((row, r) => {
      if (row[1] !== `ø, "${seen}"\n€` || batch.lines[r] !== 2 + 2 * seen) wrong++;
      seen++;
    });
    batches++;
  }
  expect({ seen, wrong }).toEqual({ seen: count, wrong: 0 });
  expect(batches).toBeGreaterThan(3);
});

test("what is written reads back", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,;| "\n\té') }).map((text) => `a${text}z`);
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (rows) => {
    const path = save("");
    expect(await writeTable(path, ["x", "y"], [rows])).toBe(rows.length);
    expect((await readTable(path, ["x", "y"])).rows).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("formulas are defused and negative numbers are not", async () => {
  const path = save("");
  await writeTable(path, ["=x"], [[["=1+1\n2"], ["-2+3"], ["@a"], [" +a"], ["-1.5e3"], [-2]]]);
  expect(readFileSync(path, "utf8")).toBe(`"'=x"\n"'=1+1\n2"\n"'-2+3"\n"'@a"\n"' +a"\n-1.5e3\n-2\n`);
});

test("a failure while writing leaves the old file", async () => {
  const path = save("old");
  function* failing() {
    yield [["1"]];
    throw new Error("bad row");
  }
  await expect(writeTable(path, ["x"], failing())).rejects.toThrow("bad row");
  expect(readFileSync(path, "utf8")).toBe("old");
});

test("a list has one value a line", async () => {
  expect(await readList(save('Oslo\r\n\r\nParis, Texas\r\n"a,b"\r\n'))).toEqual(["Oslo", "Paris, Texas", "a,b"]);
});
