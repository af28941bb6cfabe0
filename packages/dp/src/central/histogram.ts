import { checkChance, checkWhole, indexLabels } from "../checks.ts";
import {
  accumulator,
  authorize,
  countNoise,
  releaseAll,
  type Accumulator,
  type Interval,
  type Noisy,
  type ReleaseOptions,
} from "./release.ts";
import { checkBounds } from "./sums.ts";

/** A row's value. With labels, a number stands for its text. */
export type Value = string | number | null | undefined;

/** Declared cells: labels, or `bins` equal intervals (10 by default), of which only the last holds its upper edge. */
type Declared = { readonly labels: readonly string[] } | { readonly bounds: Interval; readonly bins?: number };

/**
 * A histogram's cells. Listing the values in the data would reveal the rare ones, so either the cells are declared, or
 * `delta` is given: then only values whose noisy count is high are listed, and the guarantee is (ε, δ).
 */
export type Cells = Declared | { readonly delta: number };

/** A released histogram. Each interval, taken alone, has the stated confidence. */
export interface Histogram {
  readonly labels: readonly string[];
  readonly value: readonly number[];
  readonly intervals: readonly Interval[];
  /** A noisy count of the rows that fit no cell. */
  readonly leftOut: Noisy;
  /** With `delta`, the least noisy count that is listed. */
  readonly threshold?: number;
}

const MOST_CELLS = 10_000_000;

/** The cells' names, and the way from a row to its cell. */
function layOut(cells: Declared): { labels: readonly string[]; cellOf: (row: Value) => number | undefined } {
  if ("labels" in cells) {
    checkWhole("the number of labels", cells.labels.length, 1, MOST_CELLS);
    const positions = indexLabels(cells.labels);
    return {
      labels: [...cells.labels],
      cellOf: (row) => (row === null || row === undefined ? undefined : positions.get(`${row}`)),
    };
  }
  const { bounds, bins = 10 } = cells;
  checkBounds(bounds);
  checkWhole("the number of bins", bins, 1, MOST_CELLS);
  const [low, high] = bounds;
  // Rounded, so that 0.3 falls in the bin that is labelled as starting at 0.3.
  const edges = Array.from({ length: bins + 1 }, (_, i) => Number((low + ((high - low) * i) / bins).toPrecision(15)));
  return {
    labels: edges.slice(1).map((edge, i) => `[${edges[i]}, ${edge}${i === bins - 1 ? "]" : ")"}`),
    cellOf(row) {
      if (typeof row !== "number" || !(row >= low && row <= high)) return undefined;
      const nearest = Math.round(((row - low) / (high - low)) * bins);
      return Math.max(0, Math.min(bins - 1, row < edges[nearest] ? nearest - 1 : nearest));
    },
  };
}

function histogramOf(labels: readonly string[], cells: readonly Noisy[], leftOut: Noisy): Histogram {
  return { labels, value: cells.map(({ value }) => value), intervals: cells.map(({ interval }) => interval), leftOut };
}

function declaredHistogram(options: ReleaseOptions & Declared): Accumulator<Value, Histogram> {
  const { labels, cellOf } = layOut(options);
  const noisy = countNoise(authorize(options));
  const counts = new Float64Array(labels.length);
  let leftOut = 0;
  return accumulator(
    (row) => {
      const cell = cellOf(row);
      if (cell === undefined) leftOut++;
      else counts[cell]++;
    },
    () => histogramOf(labels, Array.from(counts, noisy), noisy(leftOut)),
  );
}

function thresholdedHistogram(options: ReleaseOptions & { readonly delta: number }): Accumulator<Value, Histogram> {
  const { epsilon, delta, budget } = options;
  checkChance("delta", delta);
  if (budget) throw new RangeError("a budget accounts for pure ε only, so the histogram's cells must be declared");
  const noisy = countNoise(authorize(options));
  // A value that one person holds is listed with chance P(1 + Z ≥ t) = exp(−ε(t − 1)) / (1 + exp(−ε)), at most δ.
  const threshold = 1 + Math.max(1, Math.ceil(-Math.log(delta * (1 + Math.exp(-epsilon))) / epsilon));
  const counts = new Map<string, number>();
  let leftOut = 0;
  return accumulator(
    (row) => (row === null || row === undefined ? leftOut++ : counts.set(`${row}`, (counts.get(`${row}`) ?? 0) + 1)),
    () => {
      // Sorted, because the order of first appearance would reveal the first rows.
      const listed = Array.from(counts, ([label, count]) => ({ label, ...noisy(count) }))
        .filter(({ value }) => value >= threshold)
        .sort((a, b) => (a.label < b.label ? -1 : 1));
      return {
        ...histogramOf(
          listed.map(({ label }) => label),
          listed,
          noisy(leftOut),
        ),
        threshold,
      };
    },
  );
}

/** `privateHistogram`, a batch at a time. */
export function histogramAccumulator(options: ReleaseOptions & Cells): Accumulator<Value, Histogram> {
  const ways = ["labels", "bounds", "delta"].filter((way) => way in options);
  if (ways.length !== 1) throw new RangeError("a histogram needs exactly one of labels, bounds and delta");
  return "delta" in options ? thresholdedHistogram(options) : declaredHistogram(options);
}

/** The number of rows in each cell. A row lies in one cell only, so the whole histogram costs ε. */
export function privateHistogram(rows: Iterable<Value>, options: ReleaseOptions & Cells): Histogram {
  return releaseAll(rows, histogramAccumulator(options));
}
