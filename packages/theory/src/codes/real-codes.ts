import { range, sum } from "@lwpir/infotheory";
import { MAX_DIMENSION, type Quantizer } from "@lwpir/retrieval/quantizers";
import { lagrangian, type Point } from "../frontier.ts";
import { codebookOf, silence, type Book } from "./books.ts";
import { trainTrellis } from "./ladders.ts";
import { startingBook, trainBook, type BookTask } from "./lloyd.ts";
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
const LENGTHS = { trellisFrom: 25, codebooksTo: 48 };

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

/** Trains vector quantisers, each from the last one where the slope is near. Gives none if the rate is too high. */
function codebookTrainer(buckets: RealBuckets, { effort, random }: Search): (slope: number) => Quantizer | undefined {
  const { length, variances, isotropic, training } = buckets;
  const trained = new Map<string, { book: Book; slope: number }>();

  function bookFor(start: number, dimension: number, bits: number, slope: number, blocks: number): Book {
    const places = isotropic ? training.length - dimension : training.length / length;
    const task: BookTask = {
      dimension,
      slope,
      blocks,
      mirrored: isotropic,
      draw(block) {
        const at = isotropic ? random.below(places) : random.below(places) * length + start;
        for (let i = 0; i < dimension; i++) block[i] = training[at + i];
      },
    };
    const key = isotropic ? `${dimension}` : `${start} ${dimension}`;
    const last = trained.get(key);
    if (last?.slope === slope) return last.book;
    // The more dimensions, the more rare words are worth keeping, and the more samples each word needs.
    const size = Math.ceil(
      Math.min(2 ** (bits + 0.7 + Math.min(dimension, 12) / 6) + 8, MAX_WORDS * effort, places / 20),
    );
    const samples = effort * Math.min(110, 20 * Math.max(dimension, 2));
    // Good words lie closer in than the source at low rates, and are spread more evenly at high ones.
    const rate = bits / dimension;
    const spread = Math.sqrt(Math.max(0.2, 1 - 4 ** -rate)) * Math.min(1.5, Math.max(1, 0.85 + rate / 6));
    const isNear = last && Math.abs(Math.log(last.slope / slope)) < 0.25;
    const book = isNear
      ? trainBook(last.book, task, samples, 0.85)
      : trainBook(startingBook(task, size, spread), task, samples);
    trained.set(key, { book, slope });
    return book;
  }

  return (slope) => {
    const bits = range(length).map((i) => gaussianLimit(variances[i % variances.length], slope).rate);
    if (Math.max(...bits) > BLOCK_BITS + 1) return undefined;
    const bounds = blockBounds(bits);
    const books = bounds.slice(1).map((end, b) => {
      const start = bounds[b];
      return bookFor(start, end - start, sum(bits.slice(start, end)), slope, bounds.length - 1);
    });
    return codebookOf(books, slope, isotropic);
  };
}

/** Codes for buckets of numbers: codebooks for short ones, trellis codes for long ones, and the better in between. */
export function realFamily(buckets: RealBuckets, search: Search): Family {
  const { length, variances, isotropic, training, trial } = buckets;
  const codebook = codebookTrainer(buckets, search);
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
