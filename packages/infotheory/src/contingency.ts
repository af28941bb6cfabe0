import { pair, type Coded } from "./samples.ts";
import { entropyTerm } from "./shannon.ts";

/** A summary of a two-way table of samples. */
export interface Contingency {
  /** Σ −m log₂ m, over the cells' masses. */
  readonly terms: number;
  /** How many masses are positive, and how many are exactly 1. */
  readonly occupied: number;
  readonly singletons: number;
  readonly rowTotals: Float64Array;
  readonly columnTotals: Float64Array;
  readonly columnMaxima: Float64Array;
}

/** A table's cells, row by row. With `columns`, only the cells that occur are listed. */
interface Cells {
  readonly masses: Int32Array | Float64Array;
  readonly rowEnds: Int32Array;
  readonly columns?: Int32Array;
}

/** Most cells of a large table hold a small count. */
const smallTerms = new Float64Array(256).map((_, count) => entropyTerm(count));

/** The total weight, or the number of rows, of each code. */
export function tally({ codes, size }: Coded, weights?: ArrayLike<number>): Float64Array {
  const masses = new Float64Array(size);
  for (let row = 0; row < codes.length; row++) masses[codes[row]] += weights ? weights[row] : 1;
  return masses;
}

function denseCounts(xs: ArrayLike<number>, ys: ArrayLike<number>, height: number, width: number): Int32Array {
  const counts = new Int32Array(height * width);
  let row = 0;
  // Four rows a turn halve the time, since V8 checks each array once a turn.
  for (; row + 3 < xs.length; row += 4) {
    counts[xs[row] * width + ys[row]]++;
    counts[xs[row + 1] * width + ys[row + 1]]++;
    counts[xs[row + 2] * width + ys[row + 2]]++;
    counts[xs[row + 3] * width + ys[row + 3]]++;
  }
  for (; row < xs.length; row++) counts[xs[row] * width + ys[row]]++;
  return counts;
}

function cellsOf(x: Coded, y: Coded, weights?: ArrayLike<number>): Cells {
  const rowEnds = new Int32Array(x.size);
  if (!weights && x.size * y.size <= 4 * x.codes.length) {
    return { masses: denseCounts(x.codes, y.codes, x.size, y.size), rowEnds: rowEnds.map((_, i) => (i + 1) * y.size) };
  }
  const pairs = pair(x, y);
  const columns = new Int32Array(pairs.size);
  for (let row = 0; row < x.codes.length; row++) {
    columns[pairs.codes[row]] = y.codes[row];
    rowEnds[x.codes[row]] = Math.max(rowEnds[x.codes[row]], pairs.codes[row] + 1);
  }
  return { masses: tally(pairs, weights), rowEnds, columns };
}

function summarize({ masses, rowEnds, columns }: Cells, width: number): Contingency {
  const rowTotals = new Float64Array(rowEnds.length);
  const columnTotals = new Float64Array(width);
  const columnMaxima = new Float64Array(width);
  let terms = 0;
  let occupied = 0;
  let singletons = 0;
  for (let row = 0, cell = 0; row < rowEnds.length; row++) {
    let rowTotal = 0;
    let rowTerms = 0;
    for (const start = cell, end = rowEnds[row]; cell < end; cell++) {
      const mass = masses[cell];
      const column = columns ? columns[cell] : cell - start;
      rowTotal += mass;
      columnTotals[column] += mass;
      if (mass > columnMaxima[column]) columnMaxima[column] = mass;
      rowTerms += (mass & 255) === mass ? smallTerms[mass & 255] : entropyTerm(mass);
      occupied += +(mass > 0);
      singletons += +(mass === 1);
    }
    rowTotals[row] = rowTotal;
    terms += rowTerms;
  }
  return { rowTotals, columnTotals, columnMaxima, terms, occupied, singletons };
}

/** Summarises the table of x against y, in time and memory linear in the samples. */
export function crossTabulate(x: Coded, y: Coded, weights?: ArrayLike<number>): Contingency {
  return summarize(cellsOf(x, y, weights), y.size);
}
