import { binaryEntropy, popcount, range, type Random } from "@lwpir/infotheory";
import { countsOf } from "@lwpir/retrieval/codec";
import { GENERATORS, type Quantizer } from "@lwpir/retrieval/quantizers";
import { frontierOf, lagrangian } from "../frontier.ts";
import { codebookOf, silence } from "./books.ts";
import { LOSSLESS_SLOPE, MAX_BLOCK_BITS, searchBitCodebooks } from "./few-bits.ts";
import { bernoulliLimit } from "./source.ts";
import { cut, lazy, tryOut, type Code, type Family, type Search, type Trial } from "./trial.ts";

/** With fewer ones than this, a trial holds too few of them to tell one lossy code from another. */
const SPARSEST_TRELLIS = 1e-3;

/** Buckets of bits. */
export interface BitBuckets {
  /** The share of ones, at most 1/2. */
  readonly p: number;
  /** Bits in a file, and in the usual bucket. */
  readonly fileLength: number;
  readonly length: number;
  /** Training buckets, end to end, unless the bits are known to be independent. */
  readonly training?: Float64Array;
  /** Fresh bits of the given number. */
  draw(length: number): Float64Array;
  trial(): Trial;
  /** Whether every bucket has the usual length and is counted in bits, so that a block's exact figures hold. */
  readonly exact: boolean;
}

/** The chance of each block of `dimension` bits: as counted in the training data, with a little of the independent law. */
function blockProbabilities({ p, training, length }: BitBuckets, dimension: number): Float64Array {
  const weights = Float64Array.from(
    range(2 ** dimension),
    (x) => p ** popcount(x) * (1 - p) ** (dimension - popcount(x)),
  );
  let total = 1;
  for (const bucket of training ? cut(training, length) : []) {
    for (const block of cut(bucket, dimension)) {
      weights[block.reduce((x, bit, i) => x | (bit << i), 0)]++;
      total++;
    }
  }
  // What the data happens to lack must still have a word in the lossless code.
  return weights.map((weight) => (weight + (training ? 1e-6 : 0)) / total);
}

/** Blocks of equal length, and of whole files where files are short and may have a structure. */
function blockLength({ length, fileLength, training }: BitBuckets): number {
  const unit = training && fileLength <= MAX_BLOCK_BITS ? fileLength : 1;
  const blocks = Math.ceil(length / (unit * Math.floor(MAX_BLOCK_BITS / unit)));
  return unit * Math.ceil(length / unit / blocks);
}

interface Generators {
  readonly memory: number;
  readonly taps: number[];
}

/** The convolutional code that would be optimal at this slope if its memory were endless. */
function convolutionalAt(p: number, slope: number, { memory, taps }: Generators, coset: boolean): Quantizer {
  const { rate, distortion } = bernoulliLimit(p, slope);
  const ones = p === 0.5 ? p : Math.max(1e-9, (p - distortion) / (1 - 2 * distortion));
  const odds = ones / (1 - ones);
  // Only a share 2^(h(ones) − 1) of the words, per bit, are as sparse as the reconstruction should be.
  const inputs = Math.min(1, Math.max(0, rate + 1 - binaryEntropy(ones)));
  const penalty = Math.min(1, Math.abs(Math.log2(odds)) / slope);
  return { name: "convolutional", code: { memory, taps, rate: inputs, odds, penalty, coset } };
}

/** The best of some random generators on a common sample. Short blocks gain most from the choice, and get more tries. */
function searchGenerators(buckets: BitBuckets, slope: number, effort: number, random: Random): Generators {
  // A brief search has time for 1,024 states only where there is one code to measure and few generators to try.
  const most = effort < 1 && (buckets.p < 0.5 || buckets.length < 100) ? 8 : 10;
  const length = Math.min(buckets.length, 2048);
  const sample = cut(buckets.draw(Math.max(length, Math.ceil(24_000 * effort))), length);
  const trial: Trial = { groups: [{ share: 1, size: 1, buckets: sample }], counting: "bits", caution: 0 };
  const tries = range(length < 100 ? 24 : 6).map((i): Generators => {
    const memory = length < 100 ? most - (i % 6) : most;
    return { memory, taps: range(GENERATORS).map(() => random.below(2 ** (memory - 1))) };
  });
  const costs = tries.map((choice) =>
    lagrangian(tryOut(convolutionalAt(buckets.p, slope, choice, true), trial), slope),
  );
  return tries[costs.indexOf(Math.min(...costs))];
}

/** Codes for buckets of bits: searched codebooks for a few bits, and the better of those and trellis codes for more. */
export function bitFamily(buckets: BitBuckets, { effort, random }: Search): Family {
  const { p, length, exact, training } = buckets;
  const trial = lazy(buckets.trial);
  const dimension = blockLength(buckets);
  const codebooks = lazy(() =>
    searchBitCodebooks(blockProbabilities(buckets, dimension), Math.ceil(length / dimension), effort, random),
  );
  function measured({ quantizer, distortion }: Pick<Code, "quantizer" | "distortion">): Code {
    const code = tryOut(quantizer, trial());
    return distortion === 0 && !training ? { ...code, distortion } : code;
  }
  if (length <= MAX_BLOCK_BITS) {
    const fixed = exact ? codebooks() : codebooks().map(measured);
    return { fixed, at: frontierOf(fixed) };
  }

  const verbatim = codebookOf([{ words: Float64Array.of(0, 1), counts: countsOf([1 - p, p]) }], LOSSLESS_SLOPE);
  const fixed = [
    training ? tryOut(silence, trial()) : { quantizer: silence, rate: 0, distortion: p },
    measured({ quantizer: verbatim, distortion: 0 }),
  ];
  // Trellis codes always win on long runs of nearly fair bits; on biased ones, not at the lowest rates.
  const useCodebooks = training !== undefined || length * binaryEntropy(p) < 48 || (p < 0.4 && effort >= 1);
  if (useCodebooks) fixed.push(measured(codebooks()[0]));

  let generators: Generators | undefined;
  return {
    fixed,
    at(slope) {
      if (bernoulliLimit(p, slope).rate <= 0 && !training) return fixed[0];
      if (p < SPARSEST_TRELLIS && !training) return frontierOf(fixed)(slope);
      generators ??= searchGenerators(buckets, slope, effort, random);
      const candidates = [convolutionalAt(p, slope, generators, false)];
      if (p < 0.5) candidates.push(convolutionalAt(p, slope, generators, true));
      if (useCodebooks) candidates.push(frontierOf(codebooks())(slope).quantizer);
      return frontierOf(candidates.map((quantizer) => tryOut(quantizer, trial())))(slope);
    },
  };
}
