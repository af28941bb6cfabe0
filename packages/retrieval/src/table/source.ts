import { normalize, popcount, range, type Distribution } from "@lwpir/infotheory";

/** The most bits in a database that is handled as a table, with one row for each of its values. */
export const MAX_TABLE_BITS = 8;

/** A random database of a few bits. A database is one integer, with the first file's first bit most significant. */
export interface BitSource {
  /** The number of files, M. */
  readonly files: number;
  /** Bits in a file, β. */
  readonly length: number;
  /** The probability of each of the 2^(Mβ) databases. */
  readonly databases: Distribution;
}

function checkSize(files: number, length: number): void {
  if (![files, length].every((count) => Number.isInteger(count) && count >= 1)) {
    throw new RangeError(`files is ${files} and length is ${length}, but both must be whole numbers from 1`);
  }
  if (files * length > MAX_TABLE_BITS) {
    throw new RangeError(`files × length is ${files * length} bits, but must be from 1 to ${MAX_TABLE_BITS}`);
  }
}

/** The source that draws each database in proportion to its weight. */
export function bitSource(files: number, length: number, weights: ArrayLike<number>): BitSource {
  checkSize(files, length);
  const count = 2 ** (files * length);
  if (weights.length !== count) throw new RangeError(`there are ${weights.length} weights for ${count} databases`);
  return { files, length, databases: normalize(weights) };
}

/** Independent bits, each 1 with probability `p`. */
export function bernoulliSource(files: number, length: number, p = 0.5): BitSource {
  checkSize(files, length);
  if (!(p >= 0 && p <= 1)) throw new RangeError(`probability is ${p}, but must be from 0 to 1`);
  const bits = files * length;
  const weights = range(2 ** bits).map((w) => p ** popcount(w) * (1 - p) ** (bits - popcount(w)));
  return bitSource(files, length, weights);
}

/**
 * The empirical distribution of rows of bits, which follow each other in `values`. A row of `files × length` bits is a
 * whole database, so files may be correlated. A row of `length` bits is one file, and files are then independent.
 */
export function empiricalSource(
  files: number,
  length: number,
  { columns, values }: { readonly columns: number; readonly values: ArrayLike<number> },
): BitSource {
  checkSize(files, length);
  if (columns !== length && columns !== files * length) {
    throw new RangeError(
      `a row has ${columns} values, but needs ${length} (one file) or ${files * length} (a database)`,
    );
  }
  const counts = new Float64Array(2 ** columns);
  for (let start = 0; start < values.length; start += columns) {
    let row = 0;
    for (let i = start; i < start + columns; i++) {
      if (values[i] !== 0 && values[i] !== 1) {
        throw new RangeError(`data row ${start / columns + 1} holds ${values[i]}, but only bits (0 or 1) are allowed`);
      }
      row = 2 * row + values[i];
    }
    counts[row]++;
  }
  if (columns > length) return bitSource(files, length, counts);
  const weight = (w: number): number => range(files).reduce((p, m) => p * counts[fileOf({ files, length }, w, m)], 1);
  return bitSource(files, length, range(2 ** (files * length)).map(weight));
}

/** The numbers of files and of bits in each. */
export type BitLayout = Pick<BitSource, "files" | "length">;

/** File `index` of a database, as an integer. */
export function fileOf({ files, length }: BitLayout, database: number, index: number): number {
  return (database >> ((files - 1 - index) * length)) & (2 ** length - 1);
}
