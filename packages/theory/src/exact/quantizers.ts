import { dot, popcount, range, type Distribution } from "@lwpir/infotheory";
import { answerBits, type RateCode } from "@lwpir/retrieval";
import { rememberFrontier, type Frontier, type Point } from "../frontier.ts";
import { MAX_OUTCOMES, partitionSearch } from "./partition.ts";
import { MAX_FAIR_BITS, profileSearch } from "./profiles.ts";

/** A code for blocks of symbols, with its rate and distortion per symbol. */
export interface Quantizer extends Point {
  /** The reproduction of each block. */
  readonly table: readonly number[];
}

/** A random block of `symbols` symbols. `costs[x][y]` is the total distortion of reproducing block x as y. */
export interface Block {
  readonly probabilities: Distribution;
  readonly costs: readonly (readonly number[])[];
  readonly symbols: number;
}

/** A block of bits under Hamming distortion. */
export function bitBlock(probabilities: Distribution): Block {
  const values = range(probabilities.length);
  return {
    probabilities,
    costs: values.map((x) => values.map((y) => popcount(x ^ y))),
    symbols: Math.log2(values.length),
  };
}

/** Measures a table exactly. */
export function quantizerOf(
  { probabilities, costs, symbols }: Block,
  table: readonly number[],
  code: RateCode,
): Quantizer {
  const errors = table.map((y, x) => (probabilities[x] > 0 ? costs[x][y] : 0));
  return {
    table,
    rate: answerBits(probabilities, table, code) / symbols,
    distortion: dot(probabilities, errors) / symbols,
  };
}

function isFairBits({ probabilities, costs, symbols }: Block): boolean {
  const count = 2 ** symbols;
  const isHamming = costs.every((row, x) => row.length === count && row.every((cost, y) => cost === popcount(x ^ y)));
  return probabilities.length === count && isHamming && probabilities.every((p) => p === probabilities[0]);
}

/**
 * The best of all quantisers at each slope, proven by exhaustive search; or undefined for a block that is too large.
 * It takes any block of up to 16 possible values, and five fair bits.
 */
export function optimalQuantizers(block: Block, code: RateCode): Frontier<Quantizer> | undefined {
  const fair = block.symbols <= MAX_FAIR_BITS && isFairBits(block);
  if (!fair && block.probabilities.filter((p) => p > 0).length > MAX_OUTCOMES) return undefined;
  let search: ((slope: number) => number[]) | undefined;
  return rememberFrontier((slope) => {
    search ??= fair ? profileSearch(block.symbols, code) : partitionSearch(block.probabilities, block.costs, code);
    return quantizerOf(block, search(slope), code);
  });
}
