import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { countsOf, frequencyTable, RangeDecoder, RangeEncoder } from "./range-coder.ts";

const counts = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 2 ** 20 })), {
  minLength: 1,
  maxLength: 12,
});
const message = fc.array(
  counts.chain((counts) => fc.record({ counts: fc.constant(counts), symbol: fc.nat(counts.length - 1) })),
  { maxLength: 60, size: "max" },
);

test("any message comes back, within 2 bits of its information, whatever bits follow it", () => {
  fc.assert(
    fc.property(message, fc.constantFrom(0, 255), (message, filler) => {
      const encoder = new RangeEncoder();
      let information = 0;
      for (const { counts, symbol } of message) {
        encoder.write(frequencyTable(counts), symbol);
        information += Math.log2(counts.reduce((a, b) => a + b) / counts[symbol]);
      }
      const { bytes, bits } = encoder.finish();
      expect(bits).toBeGreaterThanOrEqual(information - 1e-6);
      expect(bits).toBeLessThan(information + 2.01);
      expect(bytes.length).toBe(Math.ceil(bits / 8));

      const followed = Uint8Array.of(...bytes, ...Array(8).fill(filler));
      followed[bits >> 3] |= filler >> (bits & 7);
      for (const code of [bytes, followed]) {
        const decoder = new RangeDecoder(code);
        expect(message.map(({ counts }) => decoder.read(frequencyTable(counts)))).toEqual(message.map((m) => m.symbol));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a dyadic table writes the Huffman code itself", () => {
  // 0 → 0, 1 → 10, 2 → 110, 3 → 111, so 2, 0, 3, 1 and the bits 101 are 11001111 0101.
  const table = frequencyTable([4, 2, 1, 1]);
  const encoder = new RangeEncoder();
  for (const symbol of [2, 0, 3, 1]) encoder.write(table, symbol);
  encoder.writeBits(0b101, 3);
  expect(encoder.finish()).toEqual({ bytes: Uint8Array.of(0b11001111, 0b01010000), bits: 12 });
});

test("random bytes decode to valid symbols or to a clear error, and never without end", () => {
  const table = frequencyTable([5, 0, 1, 1]);
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 20 }), (bytes) => {
      const decoder = new RangeDecoder(bytes);
      expect(() => {
        for (let i = 0; i < 1000; i++) if (![0, 2, 3].includes(decoder.read(table))) return;
      }).toThrow(/the answer is (cut off|corrupt)/);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("tables refuse what they cannot code, and countsOf leaves no symbol out", () => {
  expect(() => frequencyTable([1, 0.5])).toThrow("count 1 is 0.5");
  expect(() => frequencyTable([2 ** 24, 1])).toThrow("at most 2^24");
  expect(() => new RangeEncoder().write(frequencyTable([1, 0]), 1)).toThrow("no count");
  expect(countsOf([3, 1, 0], 11)).toEqual([7, 3, 1]);
});
