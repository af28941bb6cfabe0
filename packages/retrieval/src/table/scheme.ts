import {
  channelFromRows,
  integerWeights,
  normalize,
  secureRandom,
  sum,
  weightedSampler,
  type Channel,
  type Distribution,
  type Random,
} from "@lwpir/infotheory";
import { fileOf, type BitSource } from "./source.ts";

/** How an answer's length is counted: as its entropy, or as its mean length under a Huffman code. */
export type RateCode = "entropy" | "prefix";

/** What the weights of one file's queries sum to. */
export const QUERY_WEIGHT = 2 ** 32;

/** A retrieval scheme for a database of a few bits, as plain data. */
export interface TableScheme {
  readonly kind: "table";
  readonly files: number;
  /** Bits in a file. */
  readonly length: number;
  readonly code: RateCode;
  /** The probability of each database, in the source that the scheme was made for. */
  readonly databases: readonly number[];
  /** The probability that each file is the wanted one. */
  readonly prior: readonly number[];
  /** `queryWeights[m][q]` out of 2³² is the chance of sending query q for file m. */
  readonly queryWeights: readonly (readonly number[])[];
  /** `reconstruction[q][w]` is what query q's answer says of database w. */
  readonly reconstruction: readonly (readonly number[])[];
}

/** One query of a scheme under construction. */
export interface TableQuery {
  /** For each file, a number proportional to the chance of sending this query for it. */
  readonly weights: ArrayLike<number>;
  /** The reconstruction of each database. */
  readonly table: readonly number[];
}

/** Assembles a scheme, rounding its query probabilities to the integers that the sampler uses. */
export function tableScheme(
  { files, length, databases }: BitSource,
  prior: Distribution,
  queries: readonly TableQuery[],
  code: RateCode = "entropy",
): TableScheme {
  const rows = Array.from(prior, (_, m) =>
    integerWeights(
      queries.map((query) => query.weights[m]),
      QUERY_WEIGHT,
    ),
  );
  const isSent = (_: unknown, q: number): boolean => sum(rows.map((row) => row[q])) > 0;
  return {
    kind: "table",
    files,
    length,
    code,
    databases: [...databases],
    prior: [...prior],
    queryWeights: rows.map((row) => row.filter(isSent)),
    reconstruction: queries.filter(isSent).map((query) => query.table),
  };
}

/** The scheme's P(query | file), exactly as `query` samples it. */
export function queryChannel(scheme: TableScheme): Channel {
  return channelFromRows(scheme.queryWeights.map(normalize));
}

function checkIndex(name: string, value: number, count: number): void {
  if (!(Number.isInteger(value) && value >= 0 && value < count)) {
    throw new RangeError(`${name} is ${value}, but must be a whole number from 0 to ${count - 1}`);
  }
}

/** A query's distinct reconstructions. An answer is a position in this list. */
function codebook(scheme: TableScheme, query: number): number[] {
  checkIndex("query", query, scheme.reconstruction.length);
  return [...new Set(scheme.reconstruction[query])];
}

/** The client's first step: draws the query for file `index`, counted from 0. */
export function query(scheme: TableScheme, index: number, random: Random = secureRandom()): number {
  checkIndex("file index", index, scheme.files);
  return weightedSampler(scheme.queryWeights[index])(random);
}

/** The server's step, which is never told the wanted file. Returns a number from 0 up. */
export function answer(scheme: TableScheme, query: number, database: number): number {
  checkIndex("database", database, scheme.databases.length);
  return codebook(scheme, query).indexOf(scheme.reconstruction[query][database]);
}

/** The client's last step: its estimate of file `index`, as an integer with the first bit most significant. */
export function reconstruct(scheme: TableScheme, query: number, answer: number, index: number): number {
  const reconstructions = codebook(scheme, query);
  checkIndex("answer", answer, reconstructions.length);
  checkIndex("file index", index, scheme.files);
  return fileOf(scheme, reconstructions[answer], index);
}
