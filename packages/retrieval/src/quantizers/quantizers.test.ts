import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { dot, range, seededRandom, standardNormal, sum } from "@lwpir/infotheory";
import fc from "fast-check";
import { decodeNumbers, encodeNumbers } from "@lwpir/infotheory/stored";
import { RangeDecoder, RangeEncoder, type Answer } from "../codec/index.ts";
import type { Coder } from "./coder.ts";
import { coderOf, huffmanLengths, openQuantizer, trellisCoder } from "./index.ts";

function roundTrip(coder: Coder, symbols: ArrayLike<number>): Answer & { received: Float64Array; error: number } {
  const encoder = new RangeEncoder();
  coder.write(encoder, Float64Array.from(symbols));
  const answer = encoder.finish();
  const received = new Float64Array(symbols.length);
  coder.read(new RangeDecoder(answer.bytes), received);
  return { ...answer, received, error: sum(received.map((y, i) => (y - symbols[i]) ** 2)) };
}

test("Huffman's code for Cover and Thomas's example takes 2.3 bits", () => {
  const p = [0.15, 0.25, 0.2, 0.15, 0.25];
  expect(dot(p, huffmanLengths(p))).toBeCloseTo(2.3, 12);
  expect(huffmanLengths([7])).toEqual([0]);
});

test("a codebook with counts that are powers of two costs its Huffman lengths, in any order", () => {
  const books = [{ dimension: 1, words: encodeNumbers(Float32Array.of(-1, 0, 1)), counts: [1, 2, 1] }];
  const coder = coderOf({ name: "codebook", code: { books, slope: 2, isotropic: false } });
  // 0.7 is nearer to 1, but the extra bit costs more than 2 · (0.49 − 0.09).
  const { bits, received } = roundTrip(coder, [0.7, -3, 0.8, 0]);
  expect([bits, ...received]).toEqual([6, 0, -1, 1, 0]);
});

test("Viterbi's search finds the nearest of all the words that the decoder can give", () => {
  const code = fc.record({
    memory: fc.integer({ min: 1, max: 6 }),
    taps: fc.array(fc.nat(31), { minLength: 8, maxLength: 8 }),
    coset: fc.boolean(),
  });
  const bits = fc.array(fc.nat(1), { minLength: 7, maxLength: 60 });
  const property = fc.property(code, bits, fc.nat(7), (generators, x, inputs) => {
    const coder = coderOf({
      name: "convolutional",
      code: { ...generators, rate: inputs / x.length, odds: 1, penalty: 0 },
    });
    const distances = range(2 ** inputs).map((index) => {
      const word = new Float64Array(x.length);
      coder.read(new RangeDecoder(Uint8Array.of(index << (8 - inputs))), word);
      return sum(word.map((y, i) => y ^ x[i]));
    });
    expect(roundTrip(coder, x)).toMatchObject({ bits: inputs, error: Math.min(...distances) });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a trellis quantiser beats the scalar one of the same rate by over 1 dB, and reaches outliers", () => {
  const random = seededRandom(1);
  const ladder = { counts: [], points: [] };
  const coder = trellisCoder({ step: 1, slope: 1e6, ladders: [ladder, ladder] });
  const symbols = [...range(5000).map(() => 1000 * standardNormal(random)), -3e8];
  // Each ladder has a spacing of 2, so a scalar quantiser's error is 4/12. No code gains more than 1.53 dB.
  const gain = 10 * Math.log10(4 / 12 / (roundTrip(coder, symbols).error / symbols.length));
  expect(gain).toBeGreaterThan(1.1);
  expect(gain).toBeLessThan(1.53);
});

const stored = JSON.parse(readFileSync(new URL("../../fixtures/quantizers-v1.json", import.meta.url), "utf8"));

test.each(range(stored.length))("stored answer %i decodes as it did when it was written", async (i) => {
  const { spec, shape, answer, files } = stored[i];
  const decoded = await openQuantizer(spec, shape).decode(decodeNumbers(Uint8Array, answer), [0, 1]);
  expect(decoded.map((file) => [...file])).toEqual(files);
});

test("a damaged codec or answer gives a plain error or some files, and never a hang", async () => {
  const random = seededRandom(2);
  const values = ["0", "-1", "1e308", "0.5", "4096", "null"];
  let refused = 0;
  for (let trial = 0; trial < 300; trial++) {
    const { spec, shape } = stored[trial % stored.length];
    const damaged = JSON.stringify(spec).replace(/(?<=[:[,])[\d.]+/g, (number) =>
      random.below(30) === 0 ? values[random.below(values.length)] : number,
    );
    const bytes = Uint8Array.from(range(random.below(30)), () => random.below(256));
    const outcome = await (async () => openQuantizer(JSON.parse(damaged), shape).decode(bytes, [0, 1]))().catch(
      (e) => e,
    );
    if (Array.isArray(outcome)) expect(outcome.map((file) => file.length)).toEqual([shape.length, shape.length]);
    else expect([++refused, outcome.name]).toEqual([refused, "RangeError"]);
  }
  expect(refused).toBeGreaterThan(30);
});
