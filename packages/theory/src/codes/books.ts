import { sum } from "@lwpir/infotheory";
import { encodeNumbers } from "@lwpir/infotheory/stored";
import { countsOf } from "@lwpir/retrieval/codec";
import { huffmanLengths, type CodebookCode, type Quantizer } from "@lwpir/retrieval/quantizers";

/** Codewords, one after another, with the entropy coder's counts. */
export interface Book {
  readonly words: Float64Array;
  readonly counts: readonly number[];
}

/** Up to this many blocks, a Huffman code wastes less than the bit or so that it takes to end a range code. */
const FEW_BLOCKS = 12;

/** Counts for words of the given weights, in answers of so many blocks. Powers of two make the coder a Huffman code. */
export function wordCounts(weights: readonly number[], blocks: number): number[] {
  if (blocks > FEW_BLOCKS) return countsOf(weights);
  // The floor keeps every word within the coder's 24 bits.
  const floor = sum(weights) / 2 ** 16;
  return huffmanLengths(weights.map((weight) => Math.max(weight, floor))).map((bits) => 2 ** (24 - bits));
}

/** The vector quantiser that uses `books` in turn. */
export function codebookOf(books: readonly Book[], slope: number, isotropic = false): Quantizer {
  const stored = ({ words, counts }: Book): CodebookCode["books"][number] => ({
    dimension: words.length / counts.length,
    words: encodeNumbers(new Float32Array(words)),
    counts: [...counts],
  });
  return { name: "codebook", code: { books: books.map(stored), slope, isotropic } };
}

/** The code that sends nothing, and guesses 0. */
export const silence = codebookOf([{ words: new Float64Array(32), counts: [1] }], 1);
