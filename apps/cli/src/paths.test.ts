import { mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { sandbox } from "./testing.ts";

const { path, json, failure } = sandbox();
const bits = "a,b\n0,1\n1,1\n0,0\n";
mkdirSync(path("notes"));
for (const name of ["bits.csv", "notes/a.txt", "huge.json"]) writeFileSync(path(name), bits);
truncateSync(path("huge.json"), 2 ** 28 + 1);
symlinkSync("bits.csv", path("link.csv"));

test.each([
  ["train --data bits.csv --out ./bits.csv", "named twice"],
  ["bound --prior bits.csv --out bits.csv", "named twice"],
  ["design --data bits.csv --leakage 1 --distortion 0 --out bits.csv", "named twice"],
  ["funnel solve bits.csv --public a --private b --utility 0 --plot link.csv", "named twice"],
  ["bound --out new/a --plot new/../new/a", "named twice"],
  ["ldp randomize - --column a --domain 2 --epsilon 1 --heavy @bits.csv --out bits.csv", "named twice"],
  ["ldp estimate bits.csv link.csv", "named twice"],
  ["design --data notes --leakage 1 --distortion 0 --out notes/a.txt", "files that are read from notes"],
  ["design --data bits.csv --leakage 1 --distortion 0 --out notes", "it is a folder"],
  ["train --plot bits.csv/new/a.svg", "bits.csv is not a folder"],
  ["train --out bits.csv", "it is not a folder"],
  ["audit huge.json", "over the limit of 256 MiB"],
])("%s is refused, and loses nothing", (line, message) => {
  expect(failure(line)).toContain(message);
  for (const name of ["bits.csv", "notes/a.txt"]) expect(readFileSync(path(name), "utf8")).toBe(bits);
});

test("missing folders are made, and a scheme opens after an editor saved it as UTF-16", () => {
  json("bound --leakage 1 --distortion 0 --out new/folder/s.json");
  writeFileSync(path("s.json"), `\ufeff${readFileSync(path("new/folder/s.json"), "utf8")}`, "utf16le");
  expect(json("audit s.json")).toMatchObject({ rate: 1, distortion: 0 });
});
