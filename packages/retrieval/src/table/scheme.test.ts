import { expect, test } from "@jest/globals";
import { distribution, range, seededRandom, uniform } from "@lwpir/infotheory";
import fc from "fast-check";
import { codeLength, evaluate } from "./evaluate.ts";
import { answer, query, reconstruct, tableScheme } from "./scheme.ts";
import { bernoulliSource, bitSource, empiricalSource, fileOf } from "./source.ts";
import { subsetsOf } from "./subsets.ts";

// Half the time send file 0 alone when it is wanted; otherwise the AND of the two bits.
const source = bitSource(2, 1, [4, 1, 1, 2]);
const scheme = tableScheme(source, distribution([0.6, 0.4]), [
  { weights: [1, 0], table: [0, 0, 2, 2] },
  { weights: [1, 1], table: [0, 0, 0, 3] },
]);

test("evaluate matches a hand calculation", () => {
  const { rate, distortion, leakage } = evaluate(scheme);
  expect(rate).toBeCloseTo(0.3 * 0.954434 + 0.7 * 0.811278, 6); // h(3/8) and h(1/4)
  expect(distortion).toBeCloseTo(0.7 / 8, 12);
  expect(leakage).toEqual({
    guess: expect.closeTo(0.3 + 0.4, 12),
    worstGuess: 1,
    mutualInformation: expect.closeTo(0.881291 - 0.6, 6), // h(0.3) − 0.6·h(½)
    maximal: expect.closeTo(Math.log2(1.5), 12),
  });
  expect(evaluate({ ...scheme, code: "prefix" }, { prior: uniform(2) }).rate).toBe(1);
});

test("running the protocol errs as often as evaluate says", () => {
  const random = seededRandom(1);
  const wrong = range(20_000).filter(() => {
    const [m, w] = [Number(random.uniform() < 0.4), [0, 0, 0, 0, 1, 2, 3, 3][random.below(8)]];
    const q = query(scheme, m, random);
    return reconstruct(scheme, q, answer(scheme, q, w), m) !== fileOf(scheme, w, m);
  });
  expect(wrong.length / 20_000).toBeCloseTo(0.7 / 8, 2);
});

test("each step refuses what is out of range", () => {
  expect(() => query(scheme, 2)).toThrow("from 0 to 1");
  expect(() => answer(scheme, 0, 4)).toThrow("from 0 to 3");
  expect(() => answer(scheme, 5, 0)).toThrow("query is 5");
  expect(() => reconstruct(scheme, 0, 2, 0)).toThrow("answer is 2");
  expect(() => bernoulliSource(3, 3)).toThrow("from 1 to 8");
});

test("Huffman lengths match Cover and Thomas's example", () => {
  expect(codeLength([0.25, 0.25, 0.2, 0.15, 0.15], "prefix")).toBeCloseTo(2.3, 12);
});

test("rows are whole databases, or independent files, by their width", () => {
  const values = [1, 0, 1, 0, 1, 1, 0, 0];
  expect([...empiricalSource(2, 1, { columns: 2, values }).databases]).toEqual([1 / 4, 0, 1 / 2, 1 / 4]);
  expect([...empiricalSource(2, 1, { columns: 1, values: [1, 0, 0, 0] }).databases]).toEqual([
    9 / 16,
    3 / 16,
    3 / 16,
    1 / 16,
  ]);
  expect(() => empiricalSource(2, 1, { columns: 4, values })).toThrow("needs 1 (one file) or 2");
  expect(() => empiricalSource(2, 1, { columns: 2, values: [0, 1, 2, 0] })).toThrow("row 2 holds 2");
});

test("a subset's block keeps exactly its files", () => {
  const subsets = subsetsOf(bernoulliSource(3, 2, 0.7));
  fc.assert(
    fc.property(fc.constantFrom(...subsets), fc.nat(63), (subset, w) => {
      const kept = subset.databaseOf(subset.blockOf(w));
      const file = (database: number, m: number) => fileOf({ files: 3, length: 2 }, database, m);
      expect(range(3).map((m) => file(kept, m))).toEqual(
        range(3).map((m) => (subset.files.includes(m) ? file(w, m) : 3)),
      );
    }),
    { seed: 1 },
  );
});
