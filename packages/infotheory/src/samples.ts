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

/** The union of the labels' bits, which is at least the largest; negative unless all are whole numbers from 0. */
function bitsOf(samples: Samples): number {
  const isInteger = (label: unknown): boolean => typeof label === "number" && (label | 0) === label;
  const typed = [Int32Array, Uint32Array, Uint16Array, Uint8Array].some((type) => samples instanceof type);
  if (!typed && !Array.prototype.every.call(samples, isInteger)) return -1;
  const labels = samples as ArrayLike<number>;
  let bits = 0;
  let row = 0;
  for (; row + 3 < labels.length; row += 4) bits |= labels[row] | labels[row + 1] | labels[row + 2] | labels[row + 3];
  for (; row < labels.length; row++) bits |= labels[row];
  return bits;
}

/** Numbers the labels. Small whole numbers are used as they are, without a copy. */
export function encode(samples: Samples): Coded {
  const bits = bitsOf(samples);
  if (bits >= 0 && bits < Math.max(2 * samples.length, 256))
    return { codes: samples as ArrayLike<number>, size: bits + 1 };
  const alphabet = new Map<unknown, number>();
  const codes = new Int32Array(samples.length);
  for (let row = 0; row < codes.length; row++) {
    let code = alphabet.get(samples[row]);
    if (code === undefined) alphabet.set(samples[row], (code = alphabet.size));
    codes[row] = code;
  }
  return { codes, size: alphabet.size };
}

/** Numbers the pairs that occur, in order of `a`. Time and memory are linear, however many pairs are possible. */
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
