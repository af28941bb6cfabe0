import { popcount, range, sum, type Distribution } from "@lwpir/infotheory";
import { bitSource, fileOf, type BitSource } from "./source.ts";

/** Some of a source's files, seen as a smaller database: a block. */
export interface Subset {
  /** The files' indices, in rising order. */
  readonly files: readonly number[];
  /** The probability of each block. */
  readonly blocks: Distribution;
  /** The same for subsets whose blocks have one distribution, which can therefore share their answers. */
  readonly kind: string;
  /** The block that a database holds. */
  blockOf(database: number): number;
  /** The database that holds a block. Bits outside it take their likelier value. */
  databaseOf(block: number): number;
}

function likeliestBits({ files, length, databases }: BitSource): number {
  const bits = range(files * length).map((i) => 1 << i);
  return sum(bits.filter((bit) => sum(databases.filter((_, w) => w & bit)) > 0.5 + 1e-12));
}

/** The subset of the source that holds `files`, given in rising order. */
export function subsetOf(source: BitSource, files: readonly number[]): Subset {
  const { length } = source;
  const blockOf = (w: number): number => files.reduce((block, m) => (block << length) | fileOf(source, w, m), 0);
  const spread = (block: number): number =>
    sum(files.map((m, i) => fileOf({ files: files.length, length }, block, i) << ((source.files - 1 - m) * length)));

  const weights = new Float64Array(2 ** (files.length * length));
  source.databases.forEach((p, w) => (weights[blockOf(w)] += p));
  const blocks = bitSource(files.length, length, weights).databases;
  const rest = likeliestBits(source) & ~spread(blocks.length - 1);
  const kind = Array.from(blocks, (p) => p.toPrecision(13)).join();
  return { files, blocks, kind, blockOf, databaseOf: (block) => rest | spread(block) };
}

/** Every subset of the files but the empty one, smallest first. */
export function subsetsOf(source: BitSource): Subset[] {
  const masks = range(2 ** source.files).slice(1);
  const members = (mask: number): number[] => range(source.files).filter((m) => (mask >> m) & 1);
  return masks.sort((a, b) => popcount(a) - popcount(b)).map((mask) => subsetOf(source, members(mask)));
}

/** Turns a table from blocks to blocks into one from databases to databases. */
export function liftTable(source: BitSource, subset: Subset, table: ArrayLike<number>): number[] {
  return range(source.databases.length).map((w) => subset.databaseOf(table[subset.blockOf(w)]));
}
