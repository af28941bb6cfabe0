// These tests read each channel off the real sampler, by feeding it chosen random words, and compare it with the
// published one. Nothing is estimated, so an error of one part in a million shows.
import { describe, expect, test } from "@jest/globals";
import { popcount, range, seededRandom, sum } from "@lwpir/infotheory";
import fc from "fast-check";
import { firstThird, grid, scripted, settingsFor, shareOfWords } from "../testing.ts";
import { createClient, type MechanismName, type Settings } from "./index.ts";
import { protocolFor } from "./mechanisms.ts";
import { resolveSettings } from "./parameters.ts";
import type { Protocol } from "./protocol.ts";
import { sketchWidths } from "./sketch.ts";
import { fillBiased } from "./unary.ts";

const { abs, exp, log } = Math;
const LAST_WORD = 2 ** 32 - 1;
const open = (settings: Settings) => protocolFor(resolveSettings(settings));

function run(protocol: Protocol, item: number, random: ReturnType<typeof scripted>, people = 1) {
  const reports = new Uint32Array(people * protocol.largestReport.length);
  protocol.randomize(new Int32Array(people).fill(item), reports, random);
  return reports;
}

/** The ends of the domain, and both sides of the relaxations' boundary. */
const probes = (k: number) => [...new Set([0, firstThird(k).length - 1, firstThird(k).length, k - 1])];

/** The largest log P(y|x)/P(y|x'). */
const worstLoss = (row: Float64Array, other: Float64Array) =>
  row.reduce((worst, p, y) => (p > 0 && p / other[y] > exp(worst) ? log(p / other[y]) : worst), 0);

/** Decoding is linear, so it is unbiased if it turns the expected counts of one holder into that holder. */
function expectUnbiased(protocol: Protocol, expectedCounts: Float64Array, item: number) {
  const bias = protocol.decode(expectedCounts, 1).map((held, x) => abs(held - (x === item ? 1 : 0)));
  expect(bias.reduce((a, b) => (a > b ? a : b))).toBeLessThan(1e-8);
}

/** A Hadamard sampler draws a coin word and then a symbol word, of which it uses the low bits. */
function hadamardRow(protocol: Protocol, item: number) {
  const words = 2 ** Math.ceil(Math.log2(protocol.counters));
  const sample = (coin: number, people: number, first = 0) =>
    run(
      protocol,
      item,
      scripted((call, i) => (call === 0 ? coin : first + i)),
      people,
    );
  const [decoys, signals] = [sample(0, words), sample(LAST_WORD, words)];
  const telling = decoys.findIndex((decoy, i) => decoy !== signals[i]);
  const noise = telling < 0 ? 0 : shareOfWords((coin) => sample(coin, 1, telling)[0] === decoys[telling]);
  const row = new Float64Array(protocol.counters);
  decoys.forEach((y) => (row[y] += noise / words));
  signals.forEach((y) => (row[y] += (1 - noise) / words));
  return row;
}

function checkHadamard(mechanism: MechanismName, k: number, epsilon: number, items: number[]) {
  const protocol = open(settingsFor(mechanism, k, epsilon));
  const rows = items.map((item) => hadamardRow(protocol, item));
  const listed = (item: number) => item < firstThird(k).length;
  items.forEach((x, i) => {
    expectUnbiased(protocol, rows[i], x);
    items.forEach((other, j) => {
      if (i === j) return;
      const separated = (mechanism === "split" || mechanism === "block") && listed(x) !== listed(other);
      const loss = worstLoss(rows[i], rows[j]);
      if (separated || (mechanism === "high-low" && !listed(x))) return expect(loss).toBe(Infinity);
      expect(loss).toBeLessThanOrEqual(epsilon);
      expect(loss).toBeGreaterThan(epsilon - 1e-5);
    });
  });
}

describe.each(["hadamard", "hadamard-high-privacy", "split", "block", "high-low"] as const)("%s", (mechanism) => {
  test("spends ε exactly where it promises to, and is unbiased", () => {
    for (const [k, epsilon] of grid) checkHadamard(mechanism, k, epsilon, probes(k));
  });

  test("does so for every pair of items of a small domain", () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 17 }), fc.double({ min: 0.01, max: 8, noNaN: true }), (k, epsilon) =>
        checkHadamard(mechanism, k, epsilon, range(k)),
      ),
      { seed: 1, numRuns: 8 },
    );
  });
});

test("Hadamard Response on 5 items at ε = 1 has the published layout", () => {
  // By hand: B = 2 and b = 4. Item 4 has block 1 and row 2, whose +1 columns are 0 and 1.
  const row = hadamardRow(open({ mechanism: "hadamard", domain: 5, epsilon: 1 }), 4);
  [1, 1, 1, 1, Math.E, Math.E, 1, 1].forEach((weight, y) => expect(row[y]).toBeCloseTo(weight / (6 + 2 * Math.E), 9));
});

test("high-low reveals an item that is not sensitive with the chance that it states", () => {
  const row = hadamardRow(open({ mechanism: "high-low", domain: 4, epsilon: 1, sensitive: [0, 1] }), 3);
  expect(row[5]).toBeCloseTo((Math.E - 1) / (Math.E + 1), 9);
});

test("k-RR tells the truth with chance e^ε/(e^ε + k − 1), and a lie never equals the truth", () => {
  for (const [k, epsilon] of grid) {
    const protocol = open({ mechanism: "krr", domain: k, epsilon });
    for (const item of probes(k)) {
      const truth = shareOfWords(
        (coin) =>
          run(
            protocol,
            item,
            scripted(() => coin),
          )[0] === item,
      );
      const loss = log(truth / ((1 - truth) / (k - 1)));
      expect(loss).toBeLessThanOrEqual(epsilon);
      expect(loss).toBeGreaterThan(epsilon - 1e-5);
      // The first and last word of each of k − 1 equal runs give one lie, and the runs give every other item.
      const width = Math.floor(2 ** 32 / (k - 1));
      for (const offset of [0, width - 1]) {
        const lies = run(
          protocol,
          item,
          scripted((call, i) => (call === 0 ? LAST_WORD : i * width + offset)),
          k - 1,
        );
        expect(lies.join()).toBe(range(k).toSpliced(item, 1).join());
      }
      expect(
        run(
          protocol,
          item,
          scripted(() => LAST_WORD),
        )[0],
      ).not.toBe(item);
      expectUnbiased(protocol, new Float64Array(k).fill((1 - truth) / (k - 1)).fill(truth, item, item + 1), item);
    }
  }
});

test("tiered k-RR protects each item with its own tier's ε, and is unbiased", () => {
  for (const [k, epsilon] of grid) {
    const protocol = open(settingsFor("tiered-krr", k, epsilon));
    const size = firstThird(k).length;
    // The sampler picks a tier's decoys, or the truth, by one word, and then a decoy uniformly.
    const decoysOffered = (word: number) => {
      const bounds: number[] = [];
      run(
        protocol,
        0,
        scripted(() => 0, { below: (n) => (bounds.push(n) === 1 ? word : 0) }),
      );
      return bounds.length > 1;
    };
    const firstOf = (word: number) =>
      run(
        protocol,
        k - 1,
        scripted(() => 0, { below: (n) => (n === 2 ** 32 ? word : 0) }),
      )[0];
    const low = shareOfWords((word) => firstOf(word) === 0);
    const decoy = shareOfWords(decoysOffered);
    const rowOf = (x: number) =>
      new Float64Array(k).map(
        (_, y) => (y < size ? low / size : (decoy - low) / (k - size)) + (y === x ? 1 - decoy : 0),
      );
    for (const [x, other, own] of [
      [0, k - 1, epsilon],
      [k - 1, 0, 2 * epsilon],
    ]) {
      expect(worstLoss(rowOf(x), rowOf(other))).toBeLessThanOrEqual(own);
      expect(worstLoss(rowOf(x), rowOf(other))).toBeGreaterThan(own * 0.99);
      expectUnbiased(protocol, rowOf(x), x);
    }
  }
});

test("a biased bit is 1 exactly when its uniform number is below q", () => {
  const word = fc.integer({ min: 0, max: LAST_WORD });
  fc.assert(
    fc.property(word, fc.oneof(word, fc.constantFrom(1, 2 ** 31)), fc.integer({ min: 0, max: 31 }), (u, q, lane) => {
      for (const number of [u, q, Math.max(0, q - 1)]) {
        // A set bit in round r says that the number's digit r differs from q's.
        const words = new Uint32Array(1);
        fillBiased(
          words,
          q / 2 ** 32,
          scripted((_, r) => (((number ^ q) >>> (31 - r)) & 1) << lane),
        );
        expect(words[0]).toBe(number < q ? 2 ** lane : 0);
      }
    }),
    { seed: 2 },
  );
});

/** The chances that a one-word vector's true bit, and another bit, are set. */
function bitChances(mechanism: MechanismName, epsilon: number) {
  const protocol = open({ mechanism, domain: 2, epsilon });
  const vector = (word: Parameters<typeof scripted>[0]) =>
    run(protocol, 0, scripted(word, { below: () => 0 }), 1).at(-1)!;
  const p = shareOfWords((coin) => (vector(() => coin) & 1) === 1);
  // A number that first differs from q in digit r is below q if that digit is 1. The sketch's word for its hash is
  // filled first, and full words end that after four rounds.
  const before = mechanism === "sketch" ? 4 : 0;
  const digit = (r: number) => (vector((_, i) => (i < before ? LAST_WORD : i === before + r ? 2 : 0)) >> 1) & 1;
  return { p, q: sum(range(32).map((r) => digit(r) * 2 ** -(r + 1))) };
}

test("at ε = 1 unary encoding sets the true bit with chance 0.5, not 0.634", () => {
  expect(bitChances("oue", 1).p).toBe(0.5);
});

describe.each(["oue", "rappor", "sketch"] as const)("%s", (mechanism) => {
  test.each([0.1, 1, 2, 5, 10])("spends ε = %d exactly on the two bits in which items differ", (epsilon) => {
    const { p, q } = bitChances(mechanism, epsilon);
    expect(p).toBeCloseTo(mechanism === "rappor" ? 1 / (1 + exp(-epsilon / 2)) : 0.5, 9);
    const loss = log((p * (1 - q)) / (q * (1 - p)));
    expect(loss).toBeLessThanOrEqual(epsilon);
    expect(loss).toBeGreaterThan(epsilon - 1e-5);
  });
});

test.each(["oue", "rappor"] as const)(
  "%s sets every bit independently, the first and last like the rest",
  (mechanism) => {
    const n = 1500;
    for (const [k, epsilon] of grid) {
      const q = 1 / (1 + exp(mechanism === "oue" ? epsilon : epsilon / 2));
      const p = mechanism === "oue" ? 0.5 : 1 - q;
      const protocol = open({ mechanism, domain: k, epsilon });
      for (const item of [0, k - 1]) {
        const { words } = createClient({ mechanism, domain: k, epsilon }, seededRandom(k + item)).randomizeAll(
          new Int32Array(n).fill(item),
        );
        const expected = new Float64Array(k).fill(q).fill(p, item, item + 1);
        const ones = new Float64Array(k);
        protocol.tally(words, ones);
        const off = ones.filter(
          (count, bit) => abs(count - n * expected[bit]) > 5 * (n * expected[bit] * (1 - expected[bit])) ** 0.5 + 3,
        );
        expect([...off]).toEqual([]);
        // Dependence between bits would change the variance of a report's weight.
        const length = words.length / n;
        const weights = range(n).map((i) =>
          words.subarray(i * length, (i + 1) * length).reduce((total, w) => total + popcount(w), 0),
        );
        expect(sum(weights)).toBe(sum(ones));
        const variance = sum(weights.map((weight) => (weight - p - (k - 1) * q) ** 2)) / n;
        expect(abs(variance - p * (1 - p) - (k - 1) * q * (1 - q))).toBeLessThan(0.2 * variance + 0.01);
        expectUnbiased(protocol, exactBits(mechanism, epsilon, k, item), item);
      }
    }
  },
);

function exactBits(mechanism: MechanismName, epsilon: number, k: number, item: number) {
  const { p, q } = bitChances(mechanism, epsilon);
  return new Float64Array(k).fill(q).fill(p, item, item + 1);
}

/** The expected counts of one holder of `item`: with no noise bits and a willing coin, a report shows its hash. */
function sketchCounts(protocol: Protocol, item: number, { p, q }: { p: number; q: number }) {
  const hashes = protocol.largestReport[0] + 1;
  let next = 0;
  const counts = new Float64Array(protocol.counters);
  protocol.tally(
    run(
      protocol,
      item,
      scripted(() => 0, { below: () => next++ }),
      hashes,
    ),
    counts,
  );
  expect(sum(counts)).toBe(hashes);
  return counts.map((hit) => (hit ? p : q) / hashes);
}

test("the sketch is exactly unbiased, whatever collides", () => {
  for (const [k, epsilon] of grid) {
    const protocol = open({ mechanism: "sketch", domain: k, epsilon, width: 32 });
    for (const item of probes(k))
      expectUnbiased(protocol, sketchCounts(protocol, item, bitChances("sketch", epsilon)), item);
  }
});

test.each(sketchWidths(2))("a sketch of width %i is unbiased", (width) => {
  // 64 rows hold the least factor that the field's polynomial could have, so a reducible one would show.
  const k = Math.min(width ** 2, 64 * width) - 3;
  const protocol = open({ mechanism: "sketch", domain: k, epsilon: 1, width });
  expectUnbiased(protocol, sketchCounts(protocol, k - 1, bitChances("sketch", 1)), k - 1);
});
