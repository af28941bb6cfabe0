import { range } from "@lwpir/infotheory";
import { decodeNumbers } from "@lwpir/infotheory/stored";
import * as z from "zod";
import { frequencyTable } from "../codec/range-coder.ts";
import { bitsOfCounts, scramble, type Coder } from "./coder.ts";
import { Ranking, searchableWords } from "./ranking.ts";

/** The most symbols in a codeword. */
export const MAX_DIMENSION = 32;

/** Paths that the encoder of an isotropic code follows at once. */
const BEAM = 12;
/** A path that trails the best by more bits than this hardly ever catches up. */
const HOPELESS = 3;

const bookSchema = z.object({
  dimension: z.int().min(1).max(MAX_DIMENSION),
  /** Base64 of 32-bit floats, word after word. */
  words: z.string(),
  /** The entropy coder's count for each word. */
  counts: z.array(z.int().min(1)).min(1).max(4096),
});

/** Validates a `CodebookCode`. */
export const codebookSchema = z.object({
  /** The sequence is cut into blocks that use these in turn. A last, short block is padded with zeros. */
  books: z.array(bookSchema).min(1).max(64),
  /** Bits that the encoder pays to save one unit of squared error. */
  slope: z.number().positive(),
  /**
   * For a source that looks the same in every direction. Each word but the first, the origin, takes a sign bit; and
   * the earlier choices scramble each block's axes, which makes a tree code: a second-best word can win by what follows.
   */
  isotropic: z.boolean(),
});

/** An entropy-coded vector quantiser (Chou, Lookabaugh and Gray 1989), for bits or numbers. */
export type CodebookCode = z.infer<typeof codebookSchema>;

// A hash of the choices so far rotates the next block's axes and flips their signs.
function axisOf(hash: number, i: number, dimension: number): number {
  return ((hash >>> 20) + i) % dimension;
}

function signOf(hash: number, i: number): number {
  return 1 - 2 * ((hash >>> i) & 1);
}

/** Runs a vector quantiser. */
export function codebookCoder({ books: stored, slope, isotropic }: CodebookCode): Coder {
  const books = stored.map(({ dimension, words, counts }) => {
    const coordinates = new Float64Array(decodeNumbers(Float32Array, words, dimension * counts.length));
    if (!coordinates.every(Number.isFinite)) throw new RangeError("a codeword is not finite");
    // With the largest counts first, powers of two fall on whole bits, and the coder writes a Huffman code exactly.
    const wordAt = range(counts.length).sort((a, b) => counts[b] - counts[a]);
    const placeOf = range(counts.length).sort((a, b) => wordAt[a] - wordAt[b]);
    const table = frequencyTable(wordAt.map((word) => counts[word]));
    return { words: searchableWords(coordinates, bitsOfCounts(counts), slope, isotropic), table, wordAt, placeOf };
  });
  const beam = isotropic ? BEAM : 1;
  const ranking = new Ranking(beam);
  const block = new Float64Array(MAX_DIMENSION);

  /** The cheapest choice for each block that a beam search finds. */
  function search(symbols: Float64Array): number[] {
    const [choices, parents]: number[][] = [[], []];
    let paths = [{ spent: 0, hash: 0 }];
    for (let start = 0, b = 0; start < symbols.length; b++) {
      const { words } = books[b % books.length];
      const { dimension } = words;
      ranking.reset(start + dimension < symbols.length ? beam : 1);
      for (let p = 0; p < paths.length; p++) {
        const { spent, hash } = paths[p];
        for (let i = 0; i < dimension; i++) {
          const at = start + axisOf(hash, i, dimension);
          block[i] = at < symbols.length ? signOf(hash, i) * symbols[at] : 0;
        }
        ranking.offer(words, block, spent, p);
      }
      const survivors = [];
      for (let rank = 0; rank < beam; rank++) {
        const [spent, choice, parent] = [ranking.costs[rank], ranking.choices[rank], ranking.parents[rank]];
        choices.push(choice);
        parents.push(parent);
        if (rank > 0 && !(2 * slope * (spent - ranking.costs[0]) <= HOPELESS)) continue;
        survivors.push({ spent, hash: isotropic ? scramble(paths[parent].hash + choice) : 0 });
      }
      paths = survivors;
      start += dimension;
    }
    const best: number[] = [];
    for (let at = choices.length - beam, rank = 0; at >= 0; rank = parents[at + rank], at -= beam) {
      best.push(choices[at + rank]);
    }
    return best.reverse();
  }

  return {
    write(encoder, symbols) {
      search(symbols).forEach((choice, b) => {
        const { table, placeOf } = books[b % books.length];
        encoder.write(table, placeOf[choice >> 1]);
        if (isotropic && choice > 1) encoder.writeBits(choice & 1, 1);
      });
    },
    read(decoder, symbols) {
      for (let start = 0, b = 0, hash = 0; start < symbols.length; b++) {
        const { words, table, wordAt } = books[b % books.length];
        const { dimension, coordinates } = words;
        const word = wordAt[decoder.read(table)];
        const negated = isotropic && word > 0 ? decoder.readBits(1) : 0;
        for (let i = 0; i < dimension; i++) {
          const at = start + axisOf(hash, i, dimension);
          const sign = signOf(hash, i) * (1 - 2 * negated);
          if (at < symbols.length) symbols[at] = sign * coordinates[word * dimension + i];
        }
        if (isotropic) hash = scramble(hash + 2 * word + negated);
        start += dimension;
      }
    },
  };
}
