import { popcount, range, shuffle, type Random } from "@lwpir/infotheory";
import { bitsOfCounts } from "@lwpir/retrieval/quantizers";
import { frontierOf, lagrangian, lowerHull, type Point } from "../frontier.ts";
import { codebookOf, wordCounts } from "./books.ts";
import type { Code } from "./trial.ts";

/** The most bits in a block whose quantisers are searched. */
export const MAX_BLOCK_BITS = 10;

/** A quantiser of blocks of bits, each held as an integer, with the exact figures per bit of its encoder at `slope`. */
interface Candidate extends Point {
  readonly words: readonly number[];
  readonly counts: readonly number[];
  readonly slope: number;
}

/** So steep that no saving in bits is worth an error. */
export const LOSSLESS_SLOPE = 1e6;

/** Lloyd's algorithm with the rate in its cost. It returns the best quantiser that it passes, and adds its work. */
function descend(
  probabilities: Float64Array,
  blocks: number,
  start: Omit<Candidate, keyof Point>,
  work: { done: number },
): Candidate {
  const dimension = Math.log2(probabilities.length);
  let { words, counts } = start;
  const { slope } = start;
  let best: Candidate | undefined;
  for (;;) {
    const bits = bitsOfCounts(counts);
    const masses = new Float64Array(words.length);
    const ones = new Float64Array(words.length * dimension);
    let [rate, errors] = [0, 0];
    for (let x = 0; x < probabilities.length; x++) {
      let nearest = 0;
      for (let w = 0, least = Infinity; w < words.length; w++) {
        const cost = bits[w] + slope * popcount(x ^ words[w]);
        if (cost >= least) continue;
        least = cost;
        nearest = w;
      }
      const p = probabilities[x];
      masses[nearest] += p;
      rate += p * bits[nearest];
      errors += p * popcount(x ^ words[nearest]);
      for (let i = 0; i < dimension; i++) ones[nearest * dimension + i] += p * ((x >> i) & 1);
    }
    work.done += (probabilities.length + 200) * (words.length + dimension);
    const current = { words, counts, slope, rate: rate / dimension, distortion: errors / dimension };
    if (best && lagrangian(current, slope) >= lagrangian(best, slope) - 1e-12) return best;
    best = current;

    const used = range(words.length).filter((w) => masses[w] > 0);
    words = used.map((w) => {
      let majority = 0;
      for (let i = 0; i < dimension; i++) majority |= Number(2 * ones[w * dimension + i] > masses[w]) << i;
      return majority;
    });
    counts = wordCounts(
      used.map((w) => masses[w]),
      blocks,
    );
  }
}

/** A random linear code whose parity checks tell the bits apart. Perfect codes are out of reach of small changes. */
function linearCode(dimension: number, random: Random): number[] {
  const columns = shuffle(range(2 ** (1 + random.below(dimension))).slice(1), random);
  const syndrome = (word: number): number =>
    range(dimension).reduce((total, i) => total ^ (((word >> i) & 1) * columns[i % columns.length]), 0);
  return range(2 ** dimension).filter((word) => syndrome(word) === 0);
}

/** The words of a known quantiser with a few dropped, added or made likelier, and their weights. */
function mutate({ words, counts }: Candidate, outcomes: number, random: Random): [number[], number[]] {
  const kept = shuffle(range(words.length), random).slice(Math.min(words.length - 1, random.below(3)));
  const [nextWords, weights] = [kept.map((w) => words[w]), kept.map((w) => counts[w])];
  for (let added = random.below(3); added > 0; added--) {
    nextWords.push(random.below(outcomes));
    weights.push(counts[random.below(counts.length)]);
  }
  if (random.below(2)) weights[0] *= 2 ** (1 + random.below(5));
  return [nextWords, weights];
}

/**
 * Searches for the lower hull of the quantisers of a block, for answers of so many `blocks`. Bit i of an index into
 * `probabilities` is the block's symbol i. Figures are exact for one block; `effort` is 1 for a full search.
 */
export function searchBitCodebooks(
  probabilities: Float64Array,
  blocks: number,
  effort: number,
  random: Random,
): Code[] {
  const outcomes = probabilities.length;
  const dimension = Math.log2(outcomes);
  const work = { done: 0 };
  const from = (words: number[], weights: number[], slope: number): Candidate =>
    descend(probabilities, blocks, { words, counts: wordCounts(weights, blocks), slope }, work);
  const possible = range(outcomes).filter((x) => probabilities[x] > 0);
  const chances = possible.map((x) => probabilities[x]);

  let hull = lowerHull([from(possible, chances, LOSSLESS_SLOPE), from([0], [1], 1)]);
  for (const budget = effort * Math.min(2e8, 2e4 * 4 ** dimension); work.done < budget;) {
    const slope = 0.5 * 32 ** random.uniform();
    const move = random.below(8);
    let start: [number[], number[]];
    if (move === 0) {
      const words = linearCode(dimension, random);
      start = [words, words.map(() => 1)];
    } else if (move === 1) {
      const sample = shuffle([...possible], random).slice(0, Math.ceil(possible.length ** random.uniform()));
      start = [sample, sample.map((x) => probabilities[x])];
    } else {
      start = mutate(frontierOf(hull)(slope * 2 ** (random.uniform() - 0.5)), outcomes, random);
    }
    // A new quantiser goes first so that it wins ties, which lets the search drift along plateaus.
    hull = lowerHull([from(...start, slope), ...hull]);
  }
  return hull.map(({ words, counts, slope, rate, distortion }) => {
    const coordinates = Float64Array.from(words.flatMap((word) => range(dimension).map((i) => (word >> i) & 1)));
    return { quantizer: codebookOf([{ words: coordinates, counts }], slope), rate, distortion };
  });
}
