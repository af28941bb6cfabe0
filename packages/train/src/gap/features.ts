import { argmax, max, range, sum, type Random } from "@lwpir/infotheory";
import {
  cellEncoder,
  columnPositions,
  type Cell,
  type Dataset,
  type Feature,
  type LabelFeature,
} from "@lwpir/infotheory/mechanism";
import type { Codes } from "@lwpir/models/gap";
import { spreadOf } from "@lwpir/theory/gap";

const MAX_LABELS = 256;
/** A number that fills more than this share of a column is a common value. */
const COMMON_SHARE = 0.005;

/** A run of neighbouring distinct numbers, with their mean and how much they need splitting. */
interface Run {
  readonly values: readonly number[];
  readonly counts: readonly number[];
  readonly mean: number;
  readonly need: number;
}

function runOf(values: readonly number[], counts: readonly number[]): Run {
  const { mean, deviation } = spreadOf(values, counts);
  // Squared error would weigh by the rows, not their root, and starve the thin stretches that a privatizer moves rows to.
  return { values, counts, mean, need: deviation ** 2 * Math.sqrt(sum(counts)) };
}

/**
 * Up to `levels` of the column's own numbers that stand for all of them, found by cutting the neediest run at
 * its mean, again and again. Taking real values keeps whole numbers whole, and a common 0 at 0.
 */
function representatives(whole: Run, levels: number): number[] {
  const runs = [whole];
  while (runs.length < Math.min(levels, whole.values.length)) {
    const worst = argmax(runs.map(({ values, need }) => (values.length > 1 ? need : -1)));
    const { values, counts, mean } = runs[worst];
    const cut = Math.max(
      1,
      values.findIndex((value) => value >= mean),
    );
    runs.splice(
      worst,
      1,
      runOf(values.slice(0, cut), counts.slice(0, cut)),
      runOf(values.slice(cut), counts.slice(cut)),
    );
  }
  return runs.map(({ values, mean }) => values[argmax(values.map((value) => -Math.abs(value - mean)))]);
}

function countCells({ columns, rows }: Dataset, name: string): Map<Cell, number> {
  const [position] = columnPositions(columns, [name]);
  const counts = new Map<Cell, number>();
  for (const row of rows) counts.set(row[position], (counts.get(row[position]) ?? 0) + 1);
  return counts;
}

/** Describes a column of text, which may have up to 256 labels. */
export function labelFeature(data: Dataset, name: string): LabelFeature {
  const values = [...countCells(data, name).keys()];
  if (!values.every((value) => typeof value === "string")) {
    throw new RangeError(`column "${name}" must hold only text or, if it is public, only finite numbers`);
  }
  if (values.length > MAX_LABELS) {
    throw new RangeError(
      `column "${name}" has ${values.length} labels, but may have ${MAX_LABELS}: group them, or leave it out`,
    );
  }
  return { name, values };
}

/** Describes a column: by up to `levels` numbers if all its cells are numbers, and otherwise by its labels. */
export function fitFeature(data: Dataset, name: string, levels: number): Feature {
  const counted = countCells(data, name);
  if (![...counted.keys()].every(Number.isFinite)) return labelFeature(data, name);
  const values = [...Float64Array.from(counted.keys() as Iterable<number>).sort()];
  const counts = values.map((value) => counted.get(value) ?? 0);
  const continuous = max(counts) <= COMMON_SHARE * data.rows.length;
  return { name, continuous, values: representatives(runOf(values, counts), levels), ...spreadOf(values, counts) };
}

/** Each row's codes for the features, which were fitted to these rows. */
export function encodeRows({ columns, rows }: Dataset, features: readonly Feature[]): number[][] {
  const positions = columnPositions(
    columns,
    features.map(({ name }) => name),
  );
  const encoders = features.map(cellEncoder);
  return rows.map((row) => encoders.map((encode, f) => encode(row[positions[f]])));
}

/**
 * Draws stratified minibatches: with the rows sorted by their last code and then by the others, one from each of `size`
 * equal stretches. The leaks that are left late in training are smaller than the noise of independent draws.
 */
export function minibatches(codes: Codes, size: number, random: Random): () => Codes {
  const last = codes[0].length - 1;
  const sorted = codes.toSorted((a, b) => {
    let order = a[last] - b[last];
    for (let f = 0; order === 0 && f < last; f++) order = a[f] - b[f];
    return order;
  });
  const strata = range(size);
  return () => strata.map((i) => sorted[Math.floor((i * sorted.length + random.below(sorted.length)) / size)]);
}
