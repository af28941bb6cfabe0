import type { Random } from "@lwpir/infotheory";
import { noiseChance, randomWords, WORD, type Protocol } from "./protocol.ts";
import { supportEstimator, type Rates } from "./support.ts";

/** Optimised unary encoding sets the true bit with chance ½, and each other bit with chance 1/(e^ε + 1). */
export function optimisedRates(epsilon: number): Rates {
  return { p: 0.5, q: noiseChance(1 / (Math.exp(epsilon) + 1)) };
}

/** Basic one-time RAPPOR flips every bit with chance 1/(e^(ε/2) + 1). */
export function rapporRates(epsilon: number): Rates {
  const { q } = optimisedRates(epsilon / 2);
  return { p: 1 - q, q };
}

/**
 * Overwrites `words` with independent bits that are 1 with chance exactly `q`, a multiple of 2⁻³².
 *
 * Each bit compares a uniform number of its own with q, digit by digit. The 32 comparisons of a word run side by
 * side, and each round settles half of those still open, so a word costs about 8 random words instead of 32.
 */
export function fillBiased(words: Uint32Array, q: number, random: Random): void {
  const digits = (q * WORD) | 0;
  const pool = randomWords(Math.min(16_384, 9 * words.length + 32), random);
  let next = 0;
  for (let w = 0; w < words.length; w++) {
    if (next + 32 > pool.length) {
      random.fill(pool);
      next = 0;
    }
    let open = -1;
    let ones = 0;
    for (let rest = digits; rest !== 0 && open !== 0;) {
      // Four rounds at a time, because a mispredicted exit costs more than a few spare words.
      for (let round = 0; round < 4; round++, rest <<= 1) {
        const settled = open & pool[next++];
        ones |= settled & (rest >> 31);
        open ^= settled;
      }
    }
    words[w] = ones;
  }
}

/** Sets or clears one bit of the vector that starts at word `start`, replacing the noise that was there. */
export function writeBit(words: Uint32Array, start: number, bit: number, set: boolean): void {
  const w = start + (bit >>> 5);
  words[w] = (words[w] & ~(1 << bit)) | (Number(set) << bit);
}

/** Counts each bit over vectors of `length` words. Each byte of a lane counts one bit, of up to 255 vectors. */
function tallyVectors(words: Uint32Array, length: number, counts: Float64Array): void {
  const LOW_BITS = 0x01010101;
  for (let start = 0; start < words.length; start += 255 * length) {
    const end = Math.min(words.length, start + 255 * length);
    for (let w = 0; w < length; w++) {
      for (let shift = 0; shift < 8; shift += 2) {
        let even = 0;
        let odd = 0;
        for (let i = start + w; i < end; i += length) {
          even = (even + ((words[i] >> shift) & LOW_BITS)) | 0;
          odd = (odd + ((words[i] >> (shift + 1)) & LOW_BITS)) | 0;
        }
        for (let bit = 32 * w + shift; even !== 0 || odd !== 0; bit += 8, even >>>= 8, odd >>>= 8) {
          if (even & 255) counts[bit] += even & 255;
          if (odd & 255) counts[bit + 1] += odd & 255;
        }
      }
    }
  }
}

/** Unary encoding: a report has a noisy bit for each of the k items, with item 0 in the lowest bit of the first word. */
export function unary(k: number, rates: Rates): Protocol {
  const length = Math.ceil(k / 32);
  const lastMask = -1 >>> (32 * length - k);
  return {
    largestReport: Array.from({ length }, (_, w) => (w === length - 1 ? lastMask : WORD - 1)),
    counters: k,
    randomize(items, reports, random) {
      fillBiased(reports, rates.q, random);
      const coins = randomWords(items.length, random);
      for (let i = 0; i < items.length; i++) {
        writeBit(reports, i * length, items[i], coins[i] < rates.p * WORD);
        reports[(i + 1) * length - 1] &= lastMask;
      }
    },
    tally: (reports, counts) => tallyVectors(reports, length, counts),
    ...supportEstimator(() => rates),
  };
}
