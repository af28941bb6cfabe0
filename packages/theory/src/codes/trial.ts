import { sum, type Random } from "@lwpir/infotheory";
import { RangeDecoder, RangeEncoder, type CodecScheme } from "@lwpir/retrieval/codec";
import { coderOf, type Quantizer } from "@lwpir/retrieval/quantizers";
import type { Point } from "../frontier.ts";

/** A code with its figures per symbol of a bucket. */
export interface Code extends Point {
  readonly quantizer: Quantizer;
}

/** The codes that one method can build for one size of bucket. */
export interface Family {
  /** Designs a code with little rate + slope · distortion. */
  at(slope: number): Code;
  /** Codes that need no slope: silence, a lossless one, or all the good ones for a few bits. */
  readonly fixed: readonly Code[];
}

/** How hard to search. */
export interface Search {
  /** 1 for a design; less scales down the samples and the time. */
  readonly effort: number;
  readonly random: Random;
}

/** Buckets that no code was trained on. */
export interface Trial {
  /** One group for each size of bucket, with the share of queries that get it, and its size relative to the usual one. */
  readonly groups: readonly { readonly share: number; readonly size: number; readonly buckets: Float64Array[] }[];
  readonly counting: CodecScheme["counting"];
  /** Standard errors to add to each mean, so that a target met here is also met on other buckets. */
  readonly caution: number;
  /** Symbols in a file, if errors are to be sampled file by file rather than bucket by bucket. */
  readonly fileLength?: number;
  /** The chance of a one, for bits from a source that has fewer ones than zeros. */
  readonly rarity?: number;
}

/** `symbols` cut into whole buckets of `length`. */
export function cut(symbols: Float64Array, length: number): Float64Array[] {
  return Array.from({ length: Math.floor(symbols.length / length) }, (_, i) =>
    symbols.subarray(i * length, (i + 1) * length),
  );
}

function cautiousMean(values: Float64Array, caution: number): number {
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / Math.max(1, values.length - 1);
  return mean + caution * Math.sqrt(variance / values.length);
}

/** Really encodes and decodes every bucket of a trial. */
export function tryOut(quantizer: Quantizer, { groups, counting, caution, fileLength, rarity }: Trial): Code {
  const coder = coderOf(quantizer);
  let [rate, distortion] = [0, 0];
  for (const { share, size, buckets } of groups) {
    const received = new Float64Array(buckets[0].length);
    const unit = fileLength ?? received.length;
    const rates = new Float64Array(buckets.length);
    const errors = new Float64Array((buckets.length * received.length) / unit);
    buckets.forEach((symbols, b) => {
      const encoder = new RangeEncoder();
      coder.write(encoder, symbols);
      const { bits, bytes } = encoder.finish();
      coder.read(new RangeDecoder(bytes), received);
      rates[b] = counting === "bits" ? bits : 8 * bytes.length;
      for (let i = 0; i < symbols.length; i++)
        errors[Math.floor((b * symbols.length + i) / unit)] += (symbols[i] - received[i]) ** 2;
    });
    rate += (share * size * cautiousMean(rates, caution)) / received.length;
    distortion += (share * cautiousMean(errors, caution)) / unit;
    if (!rarity) continue;
    // A trial with few ones has too small a standard error, and with none, 0. So it is charged for ones it may lack.
    const unseen = (share * (caution * (1 - 2 * rarity)) ** 2) / (buckets.length * received.length);
    rate += size * unseen * Math.log2(4 / rarity);
    distortion += unseen;
  }
  return { quantizer, rate, distortion };
}

/** A value that is made when it is first needed. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
