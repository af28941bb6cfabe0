import { integerWeights } from "@lwpir/infotheory";
import type { Answer } from "./codec.ts";

// A range coder (Martin 1979). Its state is whole numbers below 2^49, which doubles hold exactly on every platform.
const WINDOW_BITS = 48;
const TOP = 2 ** WINDOW_BITS;
const BOTTOM = TOP / 256;
const MAX_TOTAL_BITS = 24;

/** Running totals of whole-number counts: symbol s owns the slots from `table[s]` up to `table[s + 1]`. */
export type FrequencyTable = Readonly<Uint32Array>;

/** The table of whole-number `counts`, which sum to between 1 and 2²⁴. A symbol of count 0 cannot be written. */
export function frequencyTable(counts: ArrayLike<number>): FrequencyTable {
  const table = new Uint32Array(counts.length + 1);
  for (let symbol = 0; symbol < counts.length; symbol++) {
    const count = counts[symbol];
    if (!(Number.isInteger(count) && count >= 0 && table[symbol] + count <= 2 ** MAX_TOTAL_BITS)) {
      throw new RangeError(`count ${symbol} is ${count}, but counts must be whole numbers that sum to at most 2^24`);
    }
    table[symbol + 1] = table[symbol] + count;
  }
  if (table[counts.length] === 0) throw new RangeError("a frequency table needs a count above 0");
  return table;
}

/** Counts that sum to `total` in about the proportions of `weights`. Each is at least 1, so any symbol can be written. */
export function countsOf(weights: ArrayLike<number>, total = 2 ** 20): number[] {
  return integerWeights(weights, total - weights.length).map((count) => count + 1);
}

/** Writes symbols in fewer than 2 bits more than the sum of their −log₂ probabilities. */
export class RangeEncoder {
  #bytes: number[] = [];
  #low = 0;
  #range = TOP;

  /** Appends one symbol. */
  write(table: FrequencyTable, symbol: number): void {
    const count = table[symbol + 1] - table[symbol];
    if (!(count > 0)) throw new RangeError(`symbol ${symbol} has no count in its frequency table`);
    this.#narrow(table[symbol], count, table[table.length - 1]);
  }

  /** Appends a whole number below 2^`bits`, for up to 24 bits, at a cost of exactly that many. */
  writeBits(value: number, bits: number): void {
    if (!(bits <= MAX_TOTAL_BITS && value >= 0 && value < 2 ** bits)) {
      throw new RangeError(`${value} cannot be written in ${bits} bits, of at most ${MAX_TOTAL_BITS}`);
    }
    this.#narrow(value, 1, 2 ** bits);
  }

  /** Ends the answer with the fewest bits that decode alike whatever follows them: the code is prefix-free. */
  finish(): Answer {
    let tail = 0;
    let cell = TOP;
    for (; Math.ceil(this.#low / cell) * cell + cell > this.#low + this.#range; cell /= 2) tail++;
    const bits = 8 * this.#bytes.length + tail;
    this.#advance(Math.ceil(this.#low / cell) * cell - this.#low);
    while (8 * this.#bytes.length < bits) this.#shift();
    return { bytes: Uint8Array.from(this.#bytes), bits };
  }

  #narrow(start: number, count: number, total: number): void {
    const slot = Math.floor(this.#range / total);
    this.#advance(slot * start);
    for (this.#range = slot * count; this.#range <= BOTTOM; this.#range *= 256) this.#shift();
  }

  #advance(distance: number): void {
    this.#low += distance;
    if (this.#low < TOP) return;
    this.#low -= TOP;
    for (let i = this.#bytes.length - 1; ++this.#bytes[i] === 256; i--) this.#bytes[i] = 0;
  }

  #shift(): void {
    const byte = Math.floor(this.#low / BOTTOM);
    this.#bytes.push(byte);
    this.#low = (this.#low - byte * BOTTOM) * 256;
  }
}

/** Reads what a `RangeEncoder` wrote, given the same tables in the same order. */
export class RangeDecoder {
  #bytes: Uint8Array;
  #next = 0;
  /** The code's distance from the bottom of the current range. */
  #offset = 0;
  #range = TOP;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    while (this.#next < WINDOW_BITS / 8) this.#shift();
  }

  /** The next symbol. */
  read(table: FrequencyTable): number {
    const slot = Math.floor(this.#range / table[table.length - 1]);
    const target = this.#target(slot, table[table.length - 1]);
    let symbol = 0;
    for (let high = table.length - 2; symbol < high;) {
      const middle = (symbol + high) >>> 1;
      if (table[middle + 1] > target) high = middle;
      else symbol = middle + 1;
    }
    this.#narrow(slot, table[symbol], table[symbol + 1] - table[symbol]);
    return symbol;
  }

  /** The next number of `bits` bits. */
  readBits(bits: number): number {
    const slot = Math.floor(this.#range / 2 ** bits);
    const value = this.#target(slot, 2 ** bits);
    this.#narrow(slot, value, 1);
    return value;
  }

  #target(slot: number, total: number): number {
    const target = Math.floor(this.#offset / slot);
    if (!(target < total)) throw new RangeError("the answer is corrupt: it is not a valid code");
    return target;
  }

  #narrow(slot: number, start: number, count: number): void {
    this.#offset -= slot * start;
    for (this.#range = slot * count; this.#range <= BOTTOM; this.#range *= 256) this.#shift();
  }

  #shift(): void {
    // The window looks ahead of the symbols read, but never a whole window past the end of a complete answer.
    if (this.#next >= this.#bytes.length + WINDOW_BITS / 8) throw new RangeError("the answer is cut off");
    this.#offset = this.#offset * 256 + (this.#bytes[this.#next++] ?? 0);
  }
}
