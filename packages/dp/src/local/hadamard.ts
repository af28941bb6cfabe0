import { sum } from "@lwpir/infotheory";
import {
  checkSignal,
  noiseChance,
  powerOfTwoFrom,
  randomWords,
  tallySymbols,
  WORD,
  type Protocol,
} from "./protocol.ts";
import { hadamardTransform, parity } from "./transform.ts";

/** Consecutive output symbols. `size` is a power of two. */
interface Span {
  readonly start: number;
  readonly size: number;
}

/**
 * Items that share the columns of one Hadamard matrix, taking its rows from 1 on. With chance `noise` a holder sends a
 * uniform symbol of `cover`, and otherwise a uniform column in which their row is +1. A block of one symbol has one
 * item, on row 0. Hadamard Response and its relaxations differ only in how they lay out blocks and covers.
 */
interface Block extends Span {
  readonly items: readonly number[];
  readonly noise: number;
  readonly cover: Span;
}

/** The general variant's number of blocks: the largest power of two that is at most 2k and at most e^ε. */
export function generalBlocks(k: number, epsilon: number): number {
  return powerOfTwoFrom(Math.floor(Math.min(2 * k, Math.exp(epsilon))) + 1) / 2;
}

/** The size of each block, and the chance of noise that makes a row's columns e^ε times as likely as other symbols. */
function shape(k: number, epsilon: number, blocks: number): { size: number; noise: number } {
  return {
    size: powerOfTwoFrom(k / blocks + 1),
    noise: noiseChance((2 * blocks) / (Math.expm1(epsilon) + 2 * blocks)),
  };
}

/** n times the expected squared error of all k estimated frequencies, on the worst data. */
export function hadamardError(k: number, epsilon: number, blocks: number): number {
  const { size, noise } = shape(k, epsilon, blocks);
  return ((k * noise) / blocks + (1 - noise) * Math.min(k, size - 1)) / (1 - noise) ** 2 - 1;
}

/** The blocks of one ε-private Hadamard Response on `items`, whose symbols begin at `start`. */
function layOut(items: readonly number[], epsilon: number, blocks: number, start: number): Block[] {
  const { size, noise } = shape(items.length, epsilon, blocks);
  const cover = { start, size: blocks * size };
  return Array.from({ length: Math.ceil(items.length / (size - 1)) }, (_, j) => ({
    start: start + j * size,
    size,
    items: items.slice(j * (size - 1), (j + 1) * (size - 1)),
    noise,
    cover,
  }));
}

function reportsIn({ start, size }: Span, counts: Float64Array): number {
  return sum(counts.subarray(start, start + size));
}

function fromBlocks(k: number, blocks: readonly Block[]): Protocol {
  const blockOf = new Int32Array(k);
  const rowOf = new Int32Array(k);
  let symbols = 0;
  blocks.forEach(({ start, size, items, noise, cover }, j) => {
    checkSignal(1 - noise);
    symbols = Math.max(symbols, start + size, cover.start + cover.size);
    items.forEach((item, i) => {
      blockOf[item] = j;
      rowOf[item] = size > 1 ? i + 1 : 0;
    });
  });
  return {
    largestReport: [symbols - 1],
    counters: symbols,
    randomize(items, reports, random) {
      const coins = randomWords(items.length, random);
      random.fill(reports);
      for (let i = 0; i < items.length; i++) {
        const { start, size, noise, cover } = blocks[blockOf[items[i]]];
        const row = rowOf[items[i]];
        const column = reports[i] & (size - 1);
        // Flipping one bit of the row pairs each −1 column with a +1 column, so no draw is rejected.
        const signal = start + (column ^ (row & -row & -parity(row, column)));
        const decoy = cover.start + (reports[i] & (cover.size - 1));
        // A mask, because a branch on a coin is mispredicted half the time.
        reports[i] = signal ^ ((signal ^ decoy) & -Number(coins[i] < noise * WORD));
      }
    },
    tally: tallySymbols,
    decode(counts) {
      const spectrum = counts.slice();
      for (const { start, size } of blocks) hadamardTransform(spectrum, start, size);
      return new Float64Array(k).map((_, item) => {
        const { start, noise } = blocks[blockOf[item]];
        return spectrum[start + rowOf[item]] / (1 - noise);
      });
    },
    variances(holders, counts) {
      // Each report in an item's block adds ±1/(1 − noise) to its estimate. In a block of one, all come from holders.
      const landed = blocks.map((block) => reportsIn(block, counts));
      return holders.map((held, item) => {
        const { size, noise } = blocks[blockOf[item]];
        const reports = size > 1 ? landed[blockOf[item]] : held * (1 - noise);
        return Math.max(0, reports / (1 - noise) ** 2 - held);
      });
    },
  };
}

/**
 * A Hadamard Response for each of the groups that partition the k items, on symbols of its own, so that a report
 * reveals its group. One group gives plain ε-LDP. `blocksFor` is `generalBlocks`, or 1 for the high-privacy variant.
 */
export function hadamardResponse(
  k: number,
  epsilon: number,
  groups: readonly (readonly number[])[],
  blocksFor: (k: number, epsilon: number) => number,
): Protocol {
  let start = 0;
  const layouts = groups.map((items) => {
    // Noise would hide nothing in a group of one.
    const own =
      items.length === 1
        ? [{ start, size: 1, items, noise: 0, cover: { start, size: 1 } }]
        : layOut(items, epsilon, blocksFor(items.length, epsilon), start);
    start += own[0].cover.size;
    return own;
  });
  return {
    ...fromBlocks(k, layouts.flat()),
    groupSizes: (_, counts) => layouts.map(([{ cover }]) => reportsIn(cover, counts)),
  };
}

/** High-low: Hadamard Response on the sensitive items. Any other item sends a symbol of its own, or covers for them. */
export function highLow(epsilon: number, sensitive: readonly number[], others: readonly number[]): Protocol {
  const [shared] = layOut(sensitive, epsilon, 1, 0);
  const own = others.map((item, i) => ({ ...shared, start: shared.size + i, size: 1, items: [item] }));
  return {
    ...fromBlocks(sensitive.length + others.length, [shared, ...own]),
    groupSizes(holders, _, n) {
      const revealed = sum(others.map((item) => holders[item]));
      return [n - revealed, revealed];
    },
  };
}
