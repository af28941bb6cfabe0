import { frontierOf, hullSlopes, lowerHull, type Frontier, type Point } from "../frontier.ts";

/** What is known about compressing n independent symbols of a source at once. n may be Infinity. */
export interface SourceModel {
  /** The distortion that no code avoids. The frontiers count only what is above it. */
  readonly unavoidable: number;
  /** The distortion, above that, of the best reproduction that needs no download. It may be Infinity. */
  readonly blind: number;
  /** The range of distortion that can be asked for, up to one past which the rate falls no further. */
  readonly distortions: readonly [number, number];
  /** No code beats this frontier at any slope. */
  converse(n: number): Frontier;
  /** Some code attains each point of this frontier. */
  achievable(n: number): Frontier;
}

/** A proven inequality: rate + slope · distortion ≥ value, per symbol. */
export interface Line {
  readonly slope: number;
  readonly value: number;
}

/** The corners of the region that the lines, and non-negative rate and distortion, leave open. */
export function envelope(lines: readonly Line[]): Frontier {
  // A line is needed only if it is on the concave hull of (slope, value), whose own slopes are the corners' distortions.
  const hull = lowerHull(
    [{ slope: 0, value: 0 }, ...lines].map((line) => ({ rate: -line.value, distortion: line.slope })),
  );
  const distortions = [...hullSlopes(hull), 0];
  return frontierOf(
    hull.map((line, i) => ({
      distortion: distortions[i],
      rate: Math.max(0, -line.rate - line.distortion * distortions[i]),
    })),
  );
}

/**
 * What n symbols can be coded at, for a test channel's information and distortion: nI + log₂(nI + 2) + 2 bits of
 * entropy. This is the Poisson functional representation (Li and El Gamal 2018; Li and Anantharam 2021), whose shared randomness goes in the query.
 */
export function simulated({ rate, distortion }: Point, n: number, extraBits: number): Point {
  return { distortion, rate: rate + (Math.log2(n * rate + 2) + 2 + extraBits) / n };
}

/** Blocks up to this many symbols each get their own bounds. */
export const SHORT_BLOCK = 1024;

/** Computes `f` once for each argument. */
export function memoize<T>(f: (n: number) => T): (n: number) => T {
  const results = new Map<number, T>();
  return (n) => {
    if (!results.has(n)) results.set(n, f(n));
    return results.get(n) as T;
  };
}

/**
 * Lets long blocks share a frontier with a neighbouring length. There a bound is the limit plus a term that falls with
 * the length, so a converse may round the length up, and an achievable bound down.
 */
export function byLength(round: (x: number) => number, build: (n: number) => Frontier): (n: number) => Frontier {
  const cached = memoize(build);
  return (n) => cached(n <= SHORT_BLOCK ? n : 2 ** (round(4 * Math.log2(n)) / 4));
}

/** The largest of 1, 2, … 16, 20, 24, 28, 32, 40, … 512 that is at most n: the lengths whose surcharge is worked out. */
export function rungBelow(n: number): number {
  const step = n < 16 ? 1 : 2 ** (Math.floor(Math.log2(n)) - 2);
  return Math.min(512, n - (n % step));
}
