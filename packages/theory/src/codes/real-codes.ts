import { range, sum } from "@lwpir/infotheory";
import { MAX_DIMENSION, type Quantizer } from "@lwpir/retrieval/quantizers";
import { lagrangian, type Point } from "../frontier.ts";
import { codebookOf, silence, type Book } from "./books.ts";
import { trainTrellis } from "./ladders.ts";
import { startingBook, trainBook } from "./lloyd.ts";
import { gaussianLimit } from "./source.ts";
import { cut, tryOut, type Family, type Search, type Trial } from "./trial.ts";

/** Buckets of numbers, centred and with a mean variance of 1. */
export interface RealBuckets {
  /** Numbers in the usual bucket. */
  readonly length: number;
  /** The variance at each position of a file; or one for all, if the numbers are independent and normal. */
  readonly variances: readonly number[];
  readonly isotropic: boolean;
  /** Training buckets, end to end. */
  readonly training: Float64Array;
  readonly trial: Trial;
}

/** The Shannon limit of a block's rate, in bits, up to which a codebook is quick to train and to search. */
const BLOCK_BITS = 6.5;
const MAX_WORDS = 1024;
/** Numbers in a bucket, from which trellis codes can win, and up to which codebooks can. */
export const LENGTHS = { trellisFrom: 25, codebooksTo: 48 };

/** The Shannon limit, per symbol, of normal numbers with these variances. */
export function limitOver(variances: readonly number[], slope: number): Point {
  const limits = variances.map((variance) => gaussianLimit(variance, slope));
  const mean = (figure: keyof Point): number => sum(limits.map((limit) => limit[figure])) / limits.length;
  return { rate: mean("rate"), distortion: mean("distortion") };
}

/** Cuts a bucket into few blocks of about equal bits, given each position's. Returns where each block starts, and the end. */
function blockBounds(bits: readonly number[]): number[] {
  // The small extra spreads the positions that get no bits.
  const loads = bits.map((load) => load + BLOCK_BITS / MAX_DIMENSION / 16);
  const total = sum(loads);
  for (let blocks = Math.max(1, Math.ceil((total - 1) / BLOCK_BITS)); ; blocks++) {
    const bounds = [0];
    let [passed, current] = [0, 0];
    loads.forEach((load, i) => {
      const block = Math.floor(((passed + load / 2) * blocks) / total);
      if (i > 0 && (block > current || i - bounds[bounds.length - 1] === MAX_DIMENSION)) bounds.push(i);
      [passed, current] = [passed + load, block];
    });
    bounds.push(bits.length);
    const fits = (end: number, b: number): boolean =>
      end - bounds[b] === 1 || sum(bits.slice(bounds[b], end)) <= BLOCK_BITS + 1.5;
    if (bounds.slice(1).every(fits)) return bounds;
  }
}

/** Trains a vector quantiser for whole buckets; or none, if one number alone needs more words than a book may have. */
function trainCodebooks(buckets: RealBuckets, slope: number, { effort, random }: Search): Quantizer | undefined {
  const { length, variances, isotropic, training } = buckets;
  const loads = range(length).map((i) => gaussianLimit(variances[i % variances.length], slope).rate);
  if (Math.max(...loads) > BLOCK_BITS + 1) return undefined;
  const bounds = blockBounds(loads);

  function bookFor(start: number, dimension: number): Book {
    // Any stretch of an isotropic source is a sample of any block.
    const [places, stride] = isotropic ? [training.length - length, 1] : [training.length / length, length];
    function draw(block: Float64Array): void {
      const at = random.below(places) * stride + start;
      for (let i = 0; i < dimension; i++) block[i] = training[at + i];
    }
    const task = { dimension, slope, blocks: bounds.length - 1, mirrored: isotropic, draw };
    const bits = sum(loads.slice(start, start + dimension));
    // The more dimensions, the more rare words are worth keeping.
    const words = 2 ** (bits + 0.7 + Math.min(dimension, 12) / 6) + 8;
    const size = Math.ceil(Math.min(words, MAX_WORDS * Math.sqrt(effort), places / 20));
    // Good words lie closer in than the source at low rates, and are spread more evenly at high ones.
    const rate = bits / dimension;
    const spread = Math.sqrt(Math.max(0.2, 1 - 4 ** -rate)) * Math.min(1.5, Math.max(1, 0.85 + rate / 6));
    return trainBook(startingBook(task, size, spread), task, effort * Math.min(80, 15 * Math.max(2, dimension)));
  }

  const shared: Book[] = [];
  const books = bounds.slice(1).map((end, b) => {
    const dimension = end - bounds[b];
    return isotropic ? (shared[dimension] ??= bookFor(0, dimension)) : bookFor(bounds[b], dimension);
  });
  return codebookOf(books, slope, isotropic);
}

/** Codes for buckets of numbers: codebooks for short ones, trellis codes for long ones, and the better in between. */
export function realFamily(buckets: RealBuckets, search: Search): Family {
  const { length, variances, isotropic, training, trial } = buckets;
  const codebook = (slope: number): Quantizer | undefined => trainCodebooks(buckets, slope, search);
  function trellis(slope: number): Quantizer {
    const symbols = Math.max(length, 1000 * variances.length, 90_000 * search.effort);
    return { name: "trellis", code: trainTrellis(variances, slope, cut(training.subarray(0, symbols), length)) };
  }

  let methods = [codebook, trellis];
  if (length > LENGTHS.codebooksTo) methods = [trellis];
  else if (length < LENGTHS.trellisFrom && isotropic) methods = [codebook];
  return {
    fixed: [isotropic ? { quantizer: silence, rate: 0, distortion: 1 } : tryOut(silence, trial)],
    at(slope) {
      const codes = methods.map((method) => tryOut(method(slope) ?? trellis(slope), trial));
      const best = Number(codes.length > 1 && lagrangian(codes[1], slope) < lagrangian(codes[0], slope));
      // Later slopes are near the first, so its winner stays.
      methods = [methods[best]];
      return codes[best];
    },
  };
}
