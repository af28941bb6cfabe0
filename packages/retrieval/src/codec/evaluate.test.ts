import { expect, test } from "@jest/globals";
import fc from "fast-check";
import type { Codec } from "./codec.ts";
import { databaseOf, type Shape, type Symbols } from "./database.ts";
import { evaluateCodecScheme } from "./evaluate.ts";
import { losslessCodec } from "./lossless.ts";
import { schemeOf } from "./scheme.ts";

const shape: Shape = { kind: "bits", length: 4 };
const database = databaseOf(
  shape,
  ["0000", "1000", "1110", "0011"].map((bits) => Uint8Array.from(bits, Number)),
);

/** Sends each file's first bit, and repeats it. */
const firstBit: Codec = {
  encode: (buckets) => buckets.map(({ files }) => ({ bytes: Uint8Array.from(files, (f) => f[0]), bits: files.length })),
  decode: (bytes) => Array.from(bytes, (bit) => new Uint8Array(4).fill(bit)),
};

test("rate and distortion are as worked by hand", async () => {
  // The four files come back with 0, 3, 1 and 2 wrong bits. An answer is 2 bits, sent in 2 bytes.
  const scheme = schemeOf({ name: "first" }, shape, 1 / 2);
  const report = await evaluateCodecScheme(scheme, database, () => firstBit);
  expect(report).toMatchObject({ rate: 4, distortion: 6 / 16, bitsPerFile: 8, answerBytes: 2, allAnswersBytes: 4 });
  expect(report.spread).toMatchObject({ standardDeviation: expect.closeTo(Math.sqrt(1.25) / 4), worst: 0.75 });
  expect(report.leakage).toEqual({ guess: 0.5, worstGuess: 0.5, mutualInformation: 1, maximal: 1 });
  expect((await evaluateCodecScheme({ ...scheme, counting: "bits" }, database, () => firstBit)).rate).toBe(0.5);

  const skewed = await evaluateCodecScheme(scheme, database, () => firstBit, { prior: { weights: [4, 1, 4, 1] } });
  expect(skewed.distortion).toBeCloseTo((0.4 * 0 + 0.1 * 3 + 0.4 * 1 + 0.1 * 2) / 4);
});

test("data of another shape is refused", async () => {
  const scheme = schemeOf({ name: "first" }, { kind: "vector", length: 4 }, 1);
  await expect(evaluateCodecScheme(scheme, database, () => firstBit)).rejects.toThrow(
    "designed for vectors of 4 numbers, but the data holds files of 4 bits",
  );
});

test.each<[Shape, fc.Arbitrary<Symbols>]>([
  [{ kind: "bytes" }, fc.uint8Array({ maxLength: 300, size: "max" })],
  [{ kind: "bits", length: 11 }, fc.uint8Array({ min: 0, max: 1, minLength: 11, maxLength: 11 })],
  [{ kind: "vector", length: 3 }, fc.float64Array({ minLength: 3, maxLength: 3, noNaN: true })],
])("the lossless codec returns %j exactly, and notices a cut", async (shape, file) => {
  const codec = losslessCodec(shape);
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 1 }), async (files) => {
      const indices = [...files.keys()];
      const [{ bytes }] = await codec.encode([{ indices, files }]);
      expect((await codec.decode(bytes, indices)).map((file) => [...file])).toEqual(files.map((file) => [...file]));
      await expect(codec.decode(bytes.subarray(0, -2), indices)).rejects.toThrow(/corrupt|cut off/);
    }),
    { seed: 1, numRuns: 15 },
  );
});
