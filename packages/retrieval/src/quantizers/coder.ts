import type { RangeDecoder, RangeEncoder } from "../codec/range-coder.ts";

/** A lossy code for a sequence of any length: the files of a bucket, end to end. */
export interface Coder {
  write(encoder: RangeEncoder, symbols: Float64Array): void;
  /** Fills `symbols` with the reconstruction. */
  read(decoder: RangeDecoder, symbols: Float64Array): void;
}

/** A coder that cuts a sequence into even pieces of at most `longest` symbols, which bounds its memory. */
export function inPieces(longest: number, coder: Coder): Coder {
  function* pieces(symbols: Float64Array): Generator<Float64Array> {
    const length = Math.ceil(symbols.length / Math.ceil(symbols.length / longest));
    for (let start = 0; start < symbols.length; start += length) yield symbols.subarray(start, start + length);
  }
  return {
    write(encoder, symbols) {
      for (const piece of pieces(symbols)) coder.write(encoder, piece);
    },
    read(decoder, symbols) {
      for (const piece of pieces(symbols)) coder.read(decoder, piece);
    },
  };
}

/** A fixed hash of a whole number, in 31 bits. Stored codes depend on it. */
export function scramble(value: number): number {
  const mixed = Math.imul(value + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 1;
}

/** The bits that each symbol costs under whole-number counts. */
export function bitsOfCounts(counts: readonly number[]): Float64Array {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return Float64Array.from(counts, (count) => Math.log2(total / count));
}
