import { binaryEntropy, standardNormal, type Random } from "@lwpir/infotheory";
import type { Symbols } from "@lwpir/retrieval/codec";
import type { Point } from "../frontier.ts";

/** Independent symbols: bits that are 1 with probability `p`, or normal numbers of mean 0. */
export type CodeSource =
  { readonly kind: "bernoulli"; readonly p: number } | { readonly kind: "gaussian"; readonly sigma: number };

/** Fills `symbols` with fresh draws from the source, and returns them. */
export function drawInto<T extends Symbols>(symbols: T, source: CodeSource, random: Random): T {
  for (let i = 0; i < symbols.length; i++) {
    symbols[i] = source.kind === "gaussian" ? source.sigma * standardNormal(random) : +(random.uniform() < source.p);
  }
  return symbols;
}

/** `count` fresh files of `length` symbols each. */
export function sampleSource(source: CodeSource, count: number, length: number, random: Random): Symbols[] {
  const all = source.kind === "gaussian" ? new Float64Array(count * length) : new Uint8Array(count * length);
  drawInto(all, source, random);
  return Array.from({ length: count }, (_, file) => all.subarray(file * length, (file + 1) * length));
}

/** The point of the rate-distortion curve of bits, with `p` at most 1/2, that minimises rate + slope · distortion. */
export function bernoulliLimit(p: number, slope: number): Point {
  const distortion = Math.min(p, 1 / (1 + 2 ** slope));
  return { rate: binaryEntropy(p) - binaryEntropy(distortion), distortion };
}

/** The same for a normal number of the given variance. */
export function gaussianLimit(variance: number, slope: number): Point {
  const level = 1 / (2 * Math.LN2 * slope);
  return level < variance
    ? { rate: Math.log2(variance / level) / 2, distortion: level }
    : { rate: 0, distortion: variance };
}
