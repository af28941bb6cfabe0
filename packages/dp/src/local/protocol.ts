import type { Random } from "@lwpir/infotheory";

/**
 * The arithmetic of one local mechanism, on items numbered from 0. It checks nothing: clients and aggregators do.
 * A report is a fixed number of 32-bit words.
 */
export interface Protocol {
  /** The largest value of each word of a report. */
  readonly largestReport: readonly number[];
  /** How many counters hold all that is kept of the reports. */
  readonly counters: number;
  /** Overwrites `reports` with one report for each item. */
  randomize(items: Int32Array, reports: Uint32Array, random: Random): void;
  /** Adds reports to the counters. */
  tally(reports: Uint32Array, counts: Float64Array): void;
  /** An unbiased estimate of how many of the n people hold each item. */
  decode(counts: Float64Array, n: number): Float64Array;
  /** The variance of each of `decode`'s estimates, if the items have these numbers of holders. */
  variances(holders: Float64Array, counts: Float64Array, n: number): Float64Array;
  /** For a relaxation, an unbiased estimate of how many people each group of items has. */
  groupSizes?(holders: Float64Array, counts: Float64Array, n: number): number[];
}

/** The number of values of a random word. Every chance that a sampler uses is a whole multiple of its inverse. */
export const WORD = 2 ** 32;

/**
 * A chance of noise, rounded up to a whole number of words. So rounding only ever adds privacy, and since estimators
 * use the rounded chance too, it adds no bias. The factor covers the error of the exponential.
 */
export function noiseChance(chance: number): number {
  return Math.min(WORD, Math.floor(chance * WORD * (1 + 2 ** -44)) + 1) / WORD;
}

/** Fresh random words. */
export function randomWords(length: number, random: Random): Uint32Array {
  const words = new Uint32Array(length);
  random.fill(words);
  return words;
}

/** The least power of two that is at least `x`, for an x of up to 2³⁰. */
export function powerOfTwoFrom(x: number): number {
  return x <= 1 ? 1 : 1 << (32 - Math.clz32(Math.ceil(x) - 1));
}

/** Throws if rounding has left a mechanism no chance of carrying its signal. */
export function checkSignal(chance: number): void {
  if (!(chance > 0))
    throw new RangeError("epsilon is too small for this mechanism and domain: reports would be pure noise");
}

/** Adds reports of one word to a counter each. */
export function tallySymbols(reports: Uint32Array, counts: Float64Array): void {
  for (let i = 0; i < reports.length; i++) counts[reports[i]]++;
}
