import { powerOfTwoFrom, randomWords, WORD, type Protocol } from "./protocol.ts";
import { supportEstimator, type Rates } from "./support.ts";
import { hadamardTransform, parity } from "./transform.ts";
import { fillBiased, optimisedRates, writeBit } from "./unary.ts";

/** For each width m, the irreducible polynomial that makes the numbers below m a field. */
const MODULI = new Map([
  [32, 0x25],
  [64, 0x43],
  [128, 0x83],
  [256, 0x11b],
  [512, 0x211],
  [1024, 0x409],
  [2048, 0x805],
]);

/** The widths that a sketch of k items may have. */
export function sketchWidths(k: number): number[] {
  return [...MODULI.keys()].filter((width) => width ** 2 >= k);
}

/** A quarter of the domain, up to 1,024 bits unless the domain needs more. */
export function defaultWidth(k: number): number {
  return Math.max(sketchWidths(k)[0], powerOfTwoFrom(Math.min(k / 4, 1024)));
}

/** Another item's bit is the sender's own under one of the width + 1 hashes, and noise under the rest. */
export function sketchRates(epsilon: number, width: number): Rates {
  const { p, q } = optimisedRates(epsilon);
  return { p, q: q + (p - q) / (width + 1) };
}

/**
 * Count-mean sketch: a person picks a hash at random, and sends its number and the optimised unary encoding of their
 * item's hash, in m = `width` bits.
 *
 * Item x is the point (u, v) = (⌊x/m⌋, x mod m) of the plane over the field of m elements, and the m + 1 hashes are its
 * directions: v + j·u for each slope j, and u. Any two items collide under exactly one of them. So the estimate is
 * exactly unbiased, where a drawn set of hashes would leave a bias that no number of reports removes.
 */
export function countMeanSketch(k: number, epsilon: number, width: number): Protocol {
  const { p, q } = optimisedRates(epsilon);
  const rates = sketchRates(epsilon, width);
  const modulus = MODULI.get(width) as number;
  const bits = 31 - Math.clz32(width);
  const length = 1 + width / 32;

  function multiply(a: number, b: number): number {
    let product = 0;
    for (let bit = bits - 1; bit >= 0; bit--) {
      product = (product << 1) ^ (modulus & -(product >> (bits - 1))) ^ (a & -((b >> bit) & 1));
    }
    return product;
  }

  /**
   * For each item, the sum over hashes of the counter that it falls in. Each hash is linear, so the transform of its
   * row of counters is one line through the transform of those sums, and k·m additions become about m² log m.
   */
  function support(counts: Float64Array): Float64Array {
    const rows = counts.slice();
    const height = powerOfTwoFrom(k / width);
    const spectrum = new Float64Array(height * width);
    for (let hash = 0; hash <= width; hash++) hadamardTransform(rows, hash * width, width);
    for (let slope = 0; slope < width; slope++) {
      const line = new Int32Array(width);
      for (let bit = 0; 1 << bit < height; bit++) {
        const image = multiply(slope, 1 << bit);
        for (let s = 0; s < width; s++) line[s] |= parity(s, image) << bit;
      }
      for (let s = 0; s < width; s++) spectrum[line[s] * width + s] += rows[slope * width + s];
    }
    for (let s = 0; s < width; s++) spectrum[(s % height) * width] += rows[width * width + s];
    hadamardTransform(spectrum, 0, spectrum.length);
    return spectrum.subarray(0, k).map((total) => total / width);
  }

  return {
    largestReport: Array.from({ length }, (_, w) => (w === 0 ? width : WORD - 1)),
    counters: (width + 1) * width,
    randomize(items, reports, random) {
      fillBiased(reports, q, random);
      const coins = randomWords(items.length, random);
      for (let i = 0; i < items.length; i++) {
        const hash = random.below(width + 1);
        const u = items[i] >> bits;
        const bit = hash === width ? u : (items[i] & (width - 1)) ^ multiply(hash, u);
        reports[i * length] = hash;
        writeBit(reports, i * length + 1, bit, coins[i] < p * WORD);
      }
    },
    tally(reports, counts) {
      for (let start = 0; start < reports.length; start += length) {
        for (let w = 1; w < length; w++) {
          // Each report has a row of its own, so its 1 bits are visited one by one.
          const top = reports[start] * width + 32 * w - 1;
          for (let rest = reports[start + w] | 0; rest !== 0; rest &= rest - 1)
            counts[top - Math.clz32(rest & -rest)]++;
        }
      }
    },
    ...supportEstimator(() => rates, support),
  };
}
