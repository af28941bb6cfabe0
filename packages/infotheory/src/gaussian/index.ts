import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { dot, sum } from "../arrays.ts";
import { axisList, axisPositions, checkDistinct, type Axes } from "../joint.ts";

/** Named, jointly Gaussian variables. */
export interface Gaussian {
  readonly names: readonly string[];
  readonly mean: readonly number[];
  /** Symmetric and positive semi-definite. */
  readonly covariance: readonly (readonly number[])[];
}

// A variable counts as determined once less than this share of its variance is left.
const DETERMINED = 1e-12;

function eigenvalues(matrix: readonly (readonly number[])[]): number[] {
  return new EigenvalueDecomposition(new Matrix(matrix as number[][]), { assumeSymmetric: true }).realEigenvalues;
}

/** Jointly Gaussian variables with this covariance, and by default mean 0. The covariance may be singular. */
export function gaussian(
  names: readonly string[],
  covariance: readonly ArrayLike<number>[],
  mean: ArrayLike<number> = names.map(() => 0),
): Gaussian {
  checkDistinct(names);
  const rows = covariance.map((row) => Array.from(row));
  if (names.length === 0 || [rows, mean, ...rows].some(({ length }) => length !== names.length)) {
    throw new RangeError(`${names.length} variables need a square covariance and a mean of that size, from 1`);
  }
  if (![...rows.flat(), ...Array.from(mean)].every(Number.isFinite)) {
    throw new RangeError("a Gaussian's mean and covariance must be finite");
  }
  // Checked as correlations, so that the variables' units do not matter.
  const deviations = rows.map((row, i) => Math.sqrt(Math.abs(row[i])) || 1);
  const scaled = rows.map((row, i) => row.map((value, j) => value / deviations[i] / deviations[j]));
  const symmetric = scaled.every((row, i) => row.every((value, j) => Math.abs(value - scaled[j][i]) <= 1e-9));
  if (!symmetric || Math.min(...eigenvalues(scaled)) < -1e-9) {
    throw new RangeError("a covariance must be symmetric and positive semi-definite");
  }
  return { names: [...names], mean: Array.from(mean), covariance: rows };
}

/**
 * Conditions on `axes` one after another, as Cholesky's method does, but passes over a variable that the earlier ones
 * determine. Returns the covariance that is left, and each one's variance at its turn (0 if it was determined).
 */
function condition({ names, covariance }: Gaussian, axes: Axes): { residual: Matrix; variances: number[] } {
  const residual = new Matrix(covariance as number[][]);
  const variances = axisPositions(names, axes).map((k) => {
    const variance = residual.get(k, k);
    if (variance <= DETERMINED * covariance[k][k] || variance <= 0) return 0;
    const column = residual.getColumnVector(k);
    residual.sub(column.mmul(column.transpose().div(variance)));
    return variance;
  });
  return { residual, variances };
}

/** The variance of each of `x` given `given` and the earlier ones of `x`. */
function innovations(source: Gaussian, x: Axes, given: Axes): number[] {
  return condition(source, axisList(given, [...new Set(axisList(x))])).variances.slice(axisList(given).length);
}

/** Covariance of `x` once `given` is known: the error of the best estimate. */
export function conditionalCovariance(source: Gaussian, x: Axes, given: Axes = []): number[][] {
  const { residual } = condition(source, given);
  const positions = axisPositions(source.names, x);
  return positions.map((i) => positions.map((j) => (i === j ? Math.max(0, residual.get(i, i)) : residual.get(i, j))));
}

/** Differential entropy h(X), or h(X | Y) with `given`, in bits. It is −Infinity if some part of X is determined. */
export function gaussianEntropy(source: Gaussian, x: Axes = source.names, given: Axes = []): number {
  return sum(innovations(source, x, given).map((variance) => Math.log2(2 * Math.PI * Math.E * variance) / 2));
}

/** I(X; Y), or I(X; Y | Z) with `given`, in bits. It is infinite if Y determines some part of X that Z does not. */
export function gaussianInformation(source: Gaussian, x: Axes, y: Axes, given: Axes = []): number {
  const after = innovations(source, x, axisList(given, y));
  const gains = innovations(source, x, given).map((before, i) => (before > 0 ? Math.log2(before / after[i]) / 2 : 0));
  return Math.max(0, sum(gains));
}

/** Kullback-Leibler divergence D(p ‖ q) over p's variables, in bits. The covariance of q must be invertible. */
export function gaussianDivergence(p: Gaussian, q: Gaussian): number {
  const reference = gaussianEntropy(q, p.names);
  if (reference === -Infinity) throw new RangeError("the second covariance is singular, but must be invertible");
  const matrix = new Matrix(conditionalCovariance(q, p.names));
  const cholesky = new CholeskyDecomposition(matrix.add(matrix.transpose()).div(2));
  const shift = axisPositions(q.names, p.names).map((j, i) => p.mean[i] - q.mean[j]);
  const spread = cholesky.solve(new Matrix(p.covariance as number[][])).trace();
  const distance = dot(shift, cholesky.solve(Matrix.columnVector(shift)).to1DArray());
  return Math.max(0, reference - gaussianEntropy(p) + (spread + distance - shift.length) / (2 * Math.LN2));
}

/** R(D), in bits, where `distortion` is the squared error summed over all the variables: reverse water-filling. */
export function gaussianRateDistortion(source: Gaussian, distortion: number): number {
  if (!(distortion >= 0)) throw new RangeError(`distortion is ${distortion}, but must be at least 0`);
  const variances = eigenvalues(source.covariance).sort((a, b) => a - b);
  let [left, rate] = [distortion, 0];
  variances.forEach((variance, i) => {
    const error = Math.min(Math.max(0, variance), left / (variances.length - i));
    if (variance > error) rate += Math.log2(variance / error) / 2;
    left -= error;
  });
  return rate;
}
