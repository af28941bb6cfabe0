import { checkWhole, indexLabels } from "../checks.ts";
import {
  accumulator,
  authorize,
  countNoise,
  releaseAll,
  type Accumulator,
  type Interval,
  type Noisy,
  type Release,
  type ReleaseOptions,
} from "./release.ts";
import { checkBounds } from "./sums.ts";

/** A row's answer to a yes-or-no question. Anything else is left out. */
export type Answer = boolean | number | null | undefined;

/** `privateCount`, a batch at a time. */
export function countAccumulator(options: ReleaseOptions): Accumulator<Answer, Release> {
  const noisy = countNoise(authorize(options));
  let count = 0;
  let leftOut = 0;
  return accumulator(
    (row) => {
      if (row === true || row === 1) count++;
      else if (row !== false && row !== 0) leftOut++;
    },
    () => ({ ...noisy(count), leftOut: noisy(leftOut) }),
  );
}

/** The number of rows that are true or 1, made ε-differentially private. It is unbiased, so it can be negative. */
export function privateCount(rows: Iterable<Answer>, options: ReleaseOptions): Release {
  return releaseAll(rows, countAccumulator(options));
}

/**
 * A histogram's cells, which are declared because a list taken from the data would reveal its rare values: labels, or
 * `bins` equal intervals (10 by default) between `bounds`. Each bin holds its lower edge, and the last its upper too.
 */
export type Cells = { readonly labels: readonly string[] } | { readonly bounds: Interval; readonly bins?: number };

/** A released histogram. Each interval, taken alone, has the stated confidence. */
export interface Histogram {
  readonly labels: readonly string[];
  readonly value: readonly number[];
  readonly intervals: readonly Interval[];
  /** A noisy count of the rows that fit no cell. */
  readonly leftOut: Noisy;
}

const MOST_CELLS = 10_000_000;

/** The cells' names, and the way from a row to its cell. */
function layOut(cells: Cells): { labels: readonly string[]; cellOf: (row: unknown) => number | undefined } {
  if ("labels" in cells) {
    checkWhole("the number of labels", cells.labels.length, 1, MOST_CELLS);
    const positions = indexLabels(cells.labels);
    return { labels: [...cells.labels], cellOf: (row) => positions.get(typeof row === "string" ? row : String(row)) };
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

/** `privateHistogram`, a batch at a time. */
export function histogramAccumulator(options: ReleaseOptions & Cells): Accumulator<unknown, Histogram> {
  const { labels, cellOf } = layOut(options);
  const noisy = countNoise(authorize(options));
  const counts = new Float64Array(labels.length + 1);
  return accumulator(
    (row) => counts[cellOf(row) ?? labels.length]++,
    () => {
      const cells = labels.map((_, cell) => noisy(counts[cell]));
      return {
        labels,
        value: cells.map(({ value }) => value),
        intervals: cells.map(({ interval }) => interval),
        leftOut: noisy(counts[labels.length]),
      };
    },
  );
}

/** The number of rows in each cell. A row lies in one cell only, so the whole histogram costs ε. */
export function privateHistogram(rows: Iterable<unknown>, options: ReleaseOptions & Cells): Histogram {
  return releaseAll(rows, histogramAccumulator(options));
}
