import { totalWeight } from "./distribution.ts";

/** One label for each row. Labels are only ever compared for equality, so bin continuous values first. */
export type Samples = ArrayLike<string | number | boolean>;

/** Labels replaced by whole numbers below `size`. */
export interface Coded {
  readonly codes: ArrayLike<number>;
  readonly size: number;
}

/** The number of rows, which the columns and any weights must share. */
export function checkSamples(columns: readonly Samples[], weights?: ArrayLike<number>): number {
  const rows = columns[0]?.length ?? 0;
  if (rows === 0) throw new RangeError("there are no samples");
  const other = [...columns, weights ?? columns[0]].find(({ length }) => length !== rows);
  if (other) throw new RangeError(`one column has ${rows} samples but another has ${other.length}`);
  if (weights && !(totalWeight(weights) > 0)) throw new RangeError("every weight is 0, but one must be positive");
  return rows;
}

/** The largest label, if all are whole numbers from 0 to `limit`. */
function largestCode(samples: Samples, limit: number): number | undefined {
  let largest = 0;
  for (let row = 0; row < samples.length; row++) {
    const label = samples[row];
    if (typeof label !== "number" || (label | 0) !== label || label < 0) return undefined;
    if (label > largest) largest = label;
  }
  return largest <= limit ? largest : undefined;
}

/** Numbers the labels. Small whole numbers are used as they are, without a copy. */
export function encode(samples: Samples): Coded {
  const largest = largestCode(samples, Math.max(samples.length, 255));
  if (largest !== undefined) return { codes: samples as ArrayLike<number>, size: largest + 1 };
  const alphabet = new Map<unknown, number>();
  const codes = new Int32Array(samples.length);
  for (let row = 0; row < codes.length; row++) {
    let code = alphabet.get(samples[row]);
    if (code === undefined) alphabet.set(samples[row], (code = alphabet.size));
    codes[row] = code;
  }
  return { codes, size: alphabet.size };
}

/** Numbers the pairs that occur, in time and memory linear in the rows however many pairs are possible. */
export function pair(a: Coded, b: Coded): Coded {
  // Chain the rows that share a value of a. Within a chain, b alone tells the pairs apart.
  const head = new Int32Array(a.size).fill(-1);
  const next = new Int32Array(a.codes.length);
  for (let row = next.length - 1; row >= 0; row--) {
    next[row] = head[a.codes[row]];
    head[a.codes[row]] = row;
  }
  const codes = new Int32Array(next.length);
  const latest = new Int32Array(b.size).fill(-1);
  let size = 0;
  for (const first of head) {
    const chainStart = size;
    for (let row = first; row >= 0; row = next[row]) {
      if (latest[b.codes[row]] < chainStart) latest[b.codes[row]] = size++;
      codes[row] = latest[b.codes[row]];
    }
  }
  return { codes, size };
}

/** Several columns as one, whose labels are whole numbers: two rows share one if they agree in every column. */
export function combineSamples(columns: readonly Samples[]): ArrayLike<number> {
  checkSamples(columns);
  return columns.map(encode).reduce(pair).codes;
}
