import type { Cell } from "@lwpir/infotheory/mechanism";

/**
 * The distortion of one released row.
 *
 * - `rows`: 1 if anything in it changed.
 * - `cells`: the mean over its columns of 1 for a changed label, and squared error over variance for a number.
 * - `squared`: the sum over its columns of 1 for a changed label, and squared error in the number's own unit.
 */
export type Metric = "rows" | "cells" | "squared";

/** What each column's squared error or change counts for. A column of labels has no standard deviation. */
export function columnWeights(metric: Metric, deviations: readonly (number | undefined)[]): number[] {
  return deviations.map((deviation = 1) => (metric === "cells" ? 1 / (deviations.length * deviation ** 2) : 1));
}

/** The distortion between two rows of the public columns, given those columns' standard deviations. */
export function rowDistortion(
  metric: Metric,
  deviations: readonly (number | undefined)[],
): (row: readonly Cell[], released: readonly Cell[]) => number {
  if (metric === "rows") return (row, released) => (row.some((cell, i) => cell !== released[i]) ? 1 : 0);
  if (metric !== "cells" && metric !== "squared") {
    throw new RangeError(`metric is ${metric}, but must be rows, cells or squared`);
  }
  const weights = columnWeights(metric, deviations);
  const error = (a: Cell, b: Cell): number => (typeof a === "number" ? (a - (b as number)) ** 2 : a === b ? 0 : 1);
  return (row, released) => weights.reduce((total, weight, i) => total + weight * error(row[i], released[i]), 0);
}

/** Mean and standard deviation of values that occur `counts` times each. A constant's deviation counts as 1. */
export function spreadOf(values: readonly number[], counts: readonly number[]): { mean: number; deviation: number } {
  const average = (term: (value: number) => number): number =>
    values.reduce((total, value, i) => total + counts[i] * term(value), 0) / counts.reduce((a, b) => a + b);
  const mean = values[0] + average((value) => value - values[0]);
  return { mean, deviation: Math.sqrt(average((value) => (value - mean) ** 2)) || 1 };
}
