import { range } from "@lwpir/infotheory";
import { countsOf } from "@lwpir/retrieval/codec";
import { bitsOfCounts, Ranking, searchableWords } from "@lwpir/retrieval/quantizers";
import { wordCounts, type Book } from "./books.ts";

/** What a codebook is trained for. */
interface BookTask {
  readonly dimension: number;
  readonly slope: number;
  /** Blocks in one answer. */
  readonly blocks: number;
  /** Word 0 stays at the origin, and each other word also stands for its negative. */
  readonly mirrored: boolean;
  /** Overwrites the first `dimension` numbers of `block` with a training block. */
  draw(block: Float64Array): void;
}

/**
 * The origin, and training blocks scaled by `spread`. The origin starts out likely: at low rates the best
 * books spend one or two bits on it and have many rare words, and Lloyd's algorithm does not get there from equal ones.
 */
export function startingBook({ dimension, draw }: BookTask, size: number, spread: number): Book {
  const words = new Float64Array(size * dimension);
  for (let word = 1; word < size; word++) draw(words.subarray(word * dimension));
  const counts = range(size).map((word) => (word === 0 ? Math.ceil(size / 16) : 1));
  return { words: words.map((value) => spread * value), counts };
}

/** Moves each word `stride` of the way to the mean of its cell, and counts how often each was chosen. */
function lloydStep(
  book: Book,
  task: BookTask,
  samples: number,
  stride: number,
): { words: Float64Array; uses: Float64Array } {
  const { dimension, slope, mirrored, draw } = task;
  const searchable = searchableWords(book.words, bitsOfCounts(book.counts), slope, mirrored);
  const [uses, sums] = [new Float64Array(book.counts.length), new Float64Array(book.words.length)];
  const [ranking, block] = [new Ranking(1), new Float64Array(dimension)];
  for (let sample = 0; sample < samples; sample++) {
    draw(block);
    ranking.reset(1);
    ranking.offer(searchable, block);
    const word = ranking.choices[0] >> 1;
    const sign = 1 - 2 * (ranking.choices[0] & 1);
    uses[word]++;
    for (let i = 0; i < dimension; i++) sums[word * dimension + i] += sign * block[i];
  }
  const words = book.words.map((old, at) => {
    const word = Math.floor(at / dimension);
    // A cell with a handful of samples says little about its mean.
    return mirrored && word === 0 ? 0 : old + (stride * (sums[at] - uses[word] * old)) / (uses[word] + 2);
  });
  return { words, uses };
}

const STEPS = 40;

/**
 * Trains an entropy-coded codebook on fresh samples at every step, `samplesPerWord` on average. Early steps are small
 * and overshoot; late ones are large, cautious and use the real code's lengths.
 */
export function trainBook(start: Book, task: BookTask, samplesPerWord: number): Book {
  const { dimension, mirrored } = task;
  let book = start;
  // Uses fade over the steps, so that a word in the tails outlives a step that happens to miss it.
  let weights = start.counts.map(() => 1);
  for (let step = 0; step < STEPS; step++) {
    const progress = step / STEPS;
    const samples = Math.ceil(samplesPerWord * Math.max(100, weights.length) * (0.25 + 3 * progress ** 3));
    const { words, uses } = lloydStep(book, task, samples, progress < 0.8 ? 1.7 : progress < 0.9 ? 1 : 0.5);
    const faded = weights.map((weight, word) => weight / 3 + uses[word]);
    const kept = range(faded.length).filter((word) => faded[word] > 0.01 || (mirrored && word === 0));
    weights = kept.map((word) => faded[word]);
    const smoothed = weights.map((weight) => weight + 0.3);
    book = {
      words: new Float64Array(kept.flatMap((word) => [...words.subarray(word * dimension, (word + 1) * dimension)])),
      counts: progress < 0.75 ? countsOf(smoothed) : wordCounts(smoothed, task.blocks),
    };
  }
  return book;
}
