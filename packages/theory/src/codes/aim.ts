import type { Target } from "@lwpir/retrieval/codec";
import type { Point } from "../frontier.ts";

/** The figure that a target limits, the limit, and the other figure. */
export function termsOf(target: Target): { limited: keyof Point; limit: number; free: keyof Point } {
  return "rate" in target
    ? { limited: "rate", limit: target.rate, free: "distortion" }
    : { limited: "distortion", limit: target.distortion, free: "rate" };
}

/** The natural logarithms of the least and the greatest slope that are tried. */
const LOG_SLOPES = [-14, 44] as const;

/** Bisects for the two slopes, next to each other, between which the points of `frontier` pass the target. */
export function slopesAround(frontier: (slope: number) => Point, target: Target): [number, number] {
  const { limited, limit } = termsOf(target);
  let [low, high]: readonly number[] = LOG_SLOPES;
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    const over = frontier(Math.exp(middle))[limited] > limit;
    if (over === (limited === "rate")) high = middle;
    else low = middle;
  }
  return [Math.exp(low), Math.exp(high)];
}

/** How a search for the right slope ends. */
export interface Aim {
  /** Stop once a build meets the target with less than this share to spare. */
  readonly slack: number;
  /** Stop once builds on both sides of the target have slopes within this share of each other. */
  readonly bracket: number;
  readonly rounds: number;
  readonly onProgress?: (fraction: number) => void;
}

/**
 * Calls `build` at slopes that close in on the target. Each build is slow, so the Shannon limit, which is quick, gives
 * the first slope and the size of each step until the target is bracketed.
 */
export function closeIn(
  build: (slope: number) => Point,
  shannon: (slope: number) => Point,
  target: Target,
  { slack, bracket, rounds, onProgress }: Aim,
): void {
  const { limited, limit } = termsOf(target);
  const idealSlope = (value: number): number => Math.log(slopesAround(shannon, { [limited]: value } as Target)[0]);
  const steeper = limited === "rate" ? -1 : 1;
  const sides: { at: number; miss: number }[] = [];
  const first = idealSlope(limit);
  let at = Math.max(first, idealSlope(limited === "rate" ? 0 : shannon(0).distortion * (1 - 1e-6)));
  for (let round = 0; round < rounds; round++) {
    // Aiming inside the slack makes a near miss a hit.
    const ratio = build(Math.exp(at))[limited] / (limit * (1 - slack / 2));
    onProgress?.(1 - 0.6 ** (round + 1));
    const miss = Math.log(Math.min(4, Math.max(1 / 4, ratio)));
    if (Math.abs(miss) <= slack / 2) return;
    sides[Number(miss > 0)] = { at, miss };
    const [under, over] = sides;
    if (under && over) {
      if (Math.abs(under.at - over.at) < bracket) return;
      const share = under.miss / (under.miss - over.miss);
      at = under.at + Math.min(0.85, Math.max(0.15, share)) * (over.at - under.at);
    } else {
      const step = Math.abs(idealSlope(limit * Math.exp(-miss)) - first);
      at += steeper * Math.sign(miss) * Math.min(2, Math.max(Math.abs(miss) / 10, Math.min(step, 1)) * 1.4 ** round);
    }
  }
}
