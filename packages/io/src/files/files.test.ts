import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "@jest/globals";
import { filesOf, type Database } from "@lwpir/retrieval/codec";
import fc from "fast-check";
import sharp from "sharp";
import { databaseOfArray, parseIdx, parseNpy } from "./arrays.ts";
import { formatterFor, readDatabase } from "./index.ts";

const root = mkdtempSync(join(tmpdir(), "lwpir-files-"));
afterAll(() => rmSync(root, { recursive: true }));

function save(name: string, contents: string | Uint8Array) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), contents);
  return join(root, name);
}
const rows = (database: Database) => filesOf(database).map((file) => [...file]);

/** An NPY file as numpy.save lays it out. */
function npy(type: string, shape: string, data: ArrayBufferView, fortran = "False") {
  const header = `{'descr': '${type}', 'fortran_order': ${fortran}, 'shape': (${shape}), }`.padEnd(117) + "\n";
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}`, "latin1"), new Uint8Array(data.buffer)]);
}
const idx = Uint8Array.of(0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 3, 1, 2, 3, 4, 5, 6);
const six = [1, 2, 3, 4, 5, 6];
const vectors = { kind: "vector", length: 3 };
const images = { kind: "image", width: 3, height: 1, channels: 1 };

test.each([
  ["a-idx3-ubyte", idx, images],
  ["a-idx3-ubyte.gz", gzipSync(idx), images],
  ["short.idx", Uint8Array.of(0, 0, 0x0b, 2, 0, 0, 0, 2, 0, 0, 0, 3, ...six.flatMap((n) => [0, n])), vectors],
  ["bytes.npy", npy("|u1", "2, 1, 3", Uint8Array.from(six)), images],
  ["longs.npy", npy("<i8", "2, 3", BigInt64Array.from(six, BigInt)), vectors],
  ["fortran.npy", npy("<f4", "2, 3", Float32Array.of(1, 4, 2, 5, 3, 6), "True"), vectors],
  ["rows.csv", "a;b;c\r\n1;2;3\r\n4;5;6\r\n", vectors],
])("%s holds the files 1 2 3 and 4 5 6", async (name, contents, shape) => {
  const database = await readDatabase(save(name, contents));
  expect([database.shape, rows(database).join(" ")]).toEqual([shape, "1,2,3 4,5,6"]);
});

test("bits are recognised, and a long row is several files", async () => {
  const path = save("bits.csv", "0,1,1,1\n1,0,0,0\n");
  expect((await readDatabase(path)).shape).toEqual({ kind: "bits", length: 4 });
  expect(rows(await readDatabase(path, { shape: { kind: "vector", length: 2 } })).join(" ")).toBe("0,1 1,1 1,0 0,0");
  await expect(readDatabase(path, { length: 3 })).rejects.toThrow("do not divide into files of 3");
});

test.each([
  ["cut-idx3-ubyte", idx.subarray(0, -1), "cut off: its header gives 2×1×3 numbers, but it holds 5"],
  ["cut.npy", npy("<f8", "2, 3", Float64Array.from(six)).subarray(0, -3), "cut off"],
  ["nan.npy", npy("<f8", "2, 1", Float64Array.of(1, NaN)), "row 1 holds NaN"],
  ["complex.npy", npy("<c8", "1,", Float32Array.of(1, 2)), "must be real numbers"],
  ["gap.csv", "1,2\n3,\n5,6\n", "line 2"],
])("%s is refused", async (name, contents, message) => {
  await expect(readDatabase(save(name, contents))).rejects.toThrow(message);
});

test("a damaged header gives a database or a RangeError", () => {
  const samples = [[idx, parseIdx] as const, [npy("<f4", "2, 3", Float32Array.from(six), "True"), parseNpy] as const];
  const edits = fc.array(fc.tuple(fc.nat(80), fc.nat(255)), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...samples), edits, ([sample, parse], edits) => {
      const bytes = Uint8Array.from(sample);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      try {
        return rows(databaseOfArray(parse(bytes)))
          .flat()
          .every(Number.isFinite);
      } catch (error) {
        return error instanceof RangeError;
      }
    }),
    { seed: 1, numRuns: 10_000 },
  );
});

const flat = (width: number, background: string) =>
  sharp({ create: { width, height: width, channels: 3, background } });

test("a folder's files go by their paths, and hidden ones stay out", async () => {
  for (const name of ["b.txt", "a/z.txt", ".env", "a/Thumbs.db"]) save(`any/${name}`, name);
  const database = await readDatabase(join(root, "any"), { shape: { kind: "bytes" } });
  expect([database.names, String(database.file(1))]).toEqual([["a/z.txt", "b.txt"], "b.txt"]);
  await expect(readDatabase(join(root, "any"))).rejects.toThrow("z.txt is not a PNG");
});

test("images are read by what they show, however they were saved; mixed sizes and damage are named", async () => {
  const folder = dirname(save("small/a.png", await flat(2, "#111").toColourspace("b-w").png().toBuffer()));
  save("small/b.PNG", await flat(2, "#222").ensureAlpha().png().toBuffer());
  expect(rows(await readDatabase(folder)).join(" ")).toBe("17,17,17,17 34,34,34,34");
  save("small/c.webp", await flat(2, "#f00").webp({ lossless: true }).toBuffer());
  expect(rows(await readDatabase(folder)).map((file) => file.slice(0, 3).join())).toEqual([
    "17,17,17",
    "34,34,34",
    "255,0,0",
  ]);
  save("small/d.png", await flat(3, "#000").png().toBuffer());
  await expect(readDatabase(folder)).rejects.toThrow(
    /d.png: images must all have one size, but it is 3×3 and a.png is 2×2/,
  );
  save("small/d.png", "not a picture");
  await expect(readDatabase(folder)).rejects.toThrow(/cannot read .*d.png/);
});

test("large pictures are photographs, of any sizes", async () => {
  for (const width of [70, 90]) save(`large/${width}.jpg`, await flat(width, "#08f").jpeg().toBuffer());
  expect((await readDatabase(join(root, "large"))).shape).toEqual({ kind: "photo" });
});

test("a file is saved as its extension says", async () => {
  const [shape, file] = [{ kind: "image", width: 3, height: 2, channels: 1 } as const, Uint8Array.from(six)];
  const saved = async (name: string) => (await formatterFor(name, shape))(file);
  for (const format of ["png", "webp", "tiff"]) {
    const picture = sharp(await saved(`x.${format}`));
    expect(await picture.metadata()).toMatchObject({ format, width: 3, height: 2 });
    expect([...(await picture.extractChannel(0).raw().toBuffer())]).toEqual(six);
  }
  expect(await saved("x.csv")).toBe("1,2,3,4,5,6\n");
  expect(parseNpy((await saved("x.npy")) as Uint8Array).dimensions).toEqual([2, 3]);
  await expect(saved("x.doc")).rejects.toThrow("must be one of png");
});
