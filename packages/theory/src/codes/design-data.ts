import { range, seededRandom, shuffle, sum, type Random } from "@lwpir/infotheory";
import { encodeNumbers } from "@lwpir/infotheory/stored";
import { rateMargin, SPARE_STANDARD_ERRORS, type CodecSpec, type Shape, type Symbols } from "@lwpir/retrieval/codec";
import { fileTransform, MAX_POSITIONS, quantizerSpec, type Transform } from "@lwpir/retrieval/quantizers";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import type { Point } from "../frontier.ts";
import { closeIn, termsOf } from "./aim.ts";
import { bitFamily } from "./bit-codes.ts";
import { LENGTHS, limitOver, realFamily } from "./real-codes.ts";
import { bernoulliLimit } from "./source.ts";
import { cut, type Trial } from "./trial.ts";

/** Example files, and what a codec for them may spend. */
export interface DataProblem {
  readonly train: readonly Symbols[];
  /** Files that decide whether the target is met. */
  readonly validation: readonly Symbols[];
  readonly shape: Shape;
  /** Files in a bucket. */
  readonly size: number;
  /** If the examples are whole databases, one after another: the files in each. Each then has its own mean. */
  readonly files?: number;
  /** Error per symbol, or bits in the answer's bytes for each file of the bucket. */
  readonly target: { readonly distortion: number } | { readonly bitsPerFile: number };
  readonly seed?: number;
}

/** The most symbols that are used for training, and for validation. */
const MOST_SYMBOLS = 1_000_000;

/** Each file's mean, and the principal axes of what remains (Karhunen and Loève), with their variances, largest first. */
function principalAxes(train: readonly Symbols[], length: number, files: number): [Transform, number[]] {
  const centres = new Float64Array(files * length);
  train.forEach((file, f) => {
    const examples = Math.ceil((train.length - (f % files)) / files);
    for (let i = 0; i < length; i++) centres[(f % files) * length + i] += file[i] / examples;
  });
  const centred = new Matrix(train.map((file, f) => Array.from(file, (x, i) => x - centres[(f % files) * length + i])));
  const scale = centred.norm("frobenius") / Math.sqrt(centred.size) || 1;
  const covariance = centred.div(scale).transpose().mmul(centred).div(train.length);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  const order = range(length).sort((a, b) => realEigenvalues[b] - realEigenvalues[a]);
  const axes = Float64Array.from(order.flatMap((axis) => eigenvectorMatrix.getColumn(axis)));
  const variances = order.map((axis) => Math.max(0, realEigenvalues[axis]));
  return [{ scale, centres: encodeNumbers(centres), axes: encodeNumbers(axes) }, variances];
}

/** Flips all bits if most are 1, since the codes expect mostly 0. */
function flipping(train: readonly Symbols[], length: number): Transform {
  const ones = sum(train.map((file) => sum(file))) / (train.length * length);
  return ones > 0.5
    ? { scale: -1, centres: encodeNumbers(Float64Array.of(1)) }
    : { scale: 1, centres: encodeNumbers(Float64Array.of(0)) };
}

/** Whole buckets of transformed files, end to end. Independent files are reshuffled to make `wanted` symbols. */
function bucketsOf(
  examples: readonly Symbols[],
  { size, files }: DataProblem,
  transform: Transform,
  wanted: number,
  random: Random,
): Float64Array {
  const { length } = examples[0];
  const { forward } = fileTransform(transform, length);
  const transformed = examples.map((file, f) => {
    const symbols = new Float64Array(length);
    forward(file, f, symbols);
    return symbols;
  });
  const count =
    size * Math.max(1, Math.floor(Math.max(examples.length, size > 1 && !files ? wanted / length : 0) / size));
  const all = new Float64Array(count * length);
  for (let f = 0; f < count; f++) {
    if (f > 0 && f % examples.length === 0) shuffle(transformed, random);
    all.set(transformed[f % examples.length], f * length);
  }
  return all;
}

/**
 * Designs a quantiser for files like the examples: bits, or vectors of up to 256 numbers. It returns undefined for
 * other files, and if no code meets the target on the validation files.
 */
export function designForData(problem: DataProblem): CodecSpec | undefined {
  const { shape, size, files = 1, seed = 0 } = problem;
  if (!(shape.kind === "bits" || (shape.kind === "vector" && shape.length <= MAX_POSITIONS))) return undefined;
  if (problem.train.length < files || problem.validation.length === 0) {
    throw new RangeError("a quantiser needs at least one database to train on, and one file to validate on");
  }
  const search = { effort: 1, random: seededRandom(seed) };
  const most = files * Math.ceil(MOST_SYMBOLS / shape.length / files);
  const [train, validation] = [problem.train.slice(0, most), problem.validation.slice(0, Math.ceil(most / 3))];
  const [transform, variances] =
    shape.kind === "bits" ? [flipping(train, shape.length)] : principalAxes(train, shape.length, files);

  const length = size * shape.length;
  // Regrouping the files gives a codebook new blocks to learn from, but shows a trellis the same numbers again.
  const distinct = train.length * shape.length;
  const wanted = variances && length > LENGTHS.codebooksTo ? Math.min(200_000, 2 * distinct) : 200_000;
  const training = bucketsOf(train, problem, transform, wanted, search.random);
  const buckets = cut(bucketsOf(validation, problem, transform, 0, search.random), length);
  // These margins are a little wider than those by which `meets` then judges every codec.
  const trial: Trial = {
    groups: [{ share: 1, size: 1, buckets }],
    counting: "bytes",
    caution: 1.1 * SPARE_STANDARD_ERRORS,
    fileLength: shape.length,
  };
  const p = Math.min(0.5, sum(training) / training.length);
  const draw = (count: number): Float64Array => training.subarray(0, count);
  const family = variances
    ? realFamily({ length, variances, isotropic: false, training, trial }, search)
    : bitFamily({ p, fileLength: shape.length, length, training, draw, trial: () => trial, exact: false }, search);
  const shannon = (slope: number): Point => (variances ? limitOver(variances, slope) : bernoulliLimit(p, slope));

  const target =
    "distortion" in problem.target
      ? { distortion: problem.target.distortion / transform.scale ** 2 }
      : { rate: problem.target.bitsPerFile / shape.length / rateMargin(validation.length) };
  const { limited, limit, free } = termsOf(target);
  const codes = [...family.fixed];
  function build(slope: number): Point {
    codes.push(family.at(slope));
    return codes[codes.length - 1];
  }
  const isTrivial =
    limit === 0 ||
    shannon(0).distortion === 0 ||
    (limited === "distortion" && codes.some((code) => code.rate === 0 && code.distortion <= limit));
  if (!isTrivial) closeIn(build, shannon, target, { slack: 0.01, bracket: 0.005, rounds: 12 });
  const [best] = codes
    .filter((code) => code[limited] <= limit)
    .sort((a, b) => a[free] - b[free] || a[limited] - b[limited]);
  return best && quantizerSpec(best.quantizer, transform);
}
