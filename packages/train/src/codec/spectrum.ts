import { range, sum } from "@lwpir/infotheory";
import { tf } from "@lwpir/models";
import { normalised, type Normalisation } from "@lwpir/models/codec";
import type { Symbols } from "@lwpir/retrieval/codec";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";

/** The largest matrix that is diagonalised. Longer files are seen through this many of them instead. */
const LARGEST_ORDER = 1024;

/** The covariance is estimated from files of at most this many symbols in all. */
const SAMPLE_SYMBOLS = 2 ** 24;

/** The principal components of normalised files. */
export interface Spectrum extends Normalisation {
  /** Each component's variance, from the largest down. */
  readonly variances: readonly number[];
  /** Each component's direction, of length 1. */
  readonly directions: readonly Float32Array[];
}

/** Centres each symbol, and gives them all together a standard deviation of 1/2. */
function normalisationOf(files: readonly Symbols[]): Normalisation {
  const offsets = new Float64Array(files[0].length);
  for (const file of files) for (let i = 0; i < offsets.length; i++) offsets[i] += file[i] / files.length;
  let squares = 0;
  for (const file of files) for (let i = 0; i < offsets.length; i++) squares += (file[i] - offsets[i]) ** 2;
  return { offsets, scale: 2 * Math.sqrt(squares / files.length / offsets.length) || 1 };
}

/** Principal component analysis of files that are in random order. */
export function spectrumOf(files: readonly Symbols[]): Spectrum {
  const normalisation = normalisationOf(files);
  const { length } = files[0];
  const sample = files.slice(0, length > LARGEST_ORDER ? LARGEST_ORDER : SAMPLE_SYMBOLS / length);
  // XᵀX and XXᵀ have the same eigenvalues, and Xᵀ takes the second's eigenvectors to the first's: use the smaller.
  const byFile = sample.length < length;
  const x = normalised(sample, normalisation);
  const products = tf.tidy(() => tf.div(tf.matMul(x, x, !byFile, byFile), sample.length).arraySync() as number[][]);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(new Matrix(products), {
    assumeSymmetric: true,
  });
  const vectors = eigenvectorMatrix.transpose().to2DArray().reverse();
  const rows = byFile ? tf.tidy(() => tf.matMul(vectors, x).arraySync() as number[][]) : vectors;
  x.dispose();
  return {
    ...normalisation,
    variances: realEigenvalues.toReversed().map((variance) => Math.max(variance, 1e-10)),
    directions: rows.map((row) => {
      const norm = Math.hypot(...row) || 1;
      return Float32Array.from(row, (value) => value / norm);
    }),
  };
}

/** What one file may cost or lose: bits, or squared error summed over its normalised symbols. */
export type FileBudget = { readonly bits: number } | { readonly error: number };

/** The bits that Gaussian components need when each is described down to a variance of `level`. */
export function bitsAt(variances: readonly number[], level: number): number {
  return sum(variances.map((variance) => Math.max(0, Math.log2(variance / level) / 2)));
}

/** The level at which Gaussian components just use up a budget (reverse water-filling). It seeds every search here. */
export function waterLevel(variances: readonly number[], budget: FileBudget): number {
  const isLow = (level: number): boolean =>
    "bits" in budget
      ? bitsAt(variances, level) > budget.bits
      : sum(variances.map((variance) => Math.min(variance, level))) < budget.error;
  const highest = Math.log2(Math.max(...variances));
  return 2 ** range(40).reduce((low, i) => (isLow(2 ** (low + 32 / 2 ** i)) ? low + 32 / 2 ** i : low), highest - 64);
}
