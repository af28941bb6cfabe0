import type { Target } from "@lwpir/retrieval/codec";
import { lagrangian, lowerHull, type Point } from "../frontier.ts";
import { slopesAround, termsOf } from "./aim.ts";

/** A code for buckets of `size` files, with its figures per symbol of the bucket. */
export interface Option<C extends Point = Point> {
  readonly size: number;
  readonly code: C;
}

/** Options with the chance that a query takes each, and the rate and distortion of the whole. */
export interface Blend<C extends Point = Point> extends Point {
  readonly parts: readonly (Option<C> & { readonly share: number })[];
}

/** The blend of the given parts. A bucket of k files costs k times its code's rate. */
export function blendOf<C extends Point>(parts: Blend<C>["parts"]): Blend<C> {
  let [rate, distortion] = [0, 0];
  for (const { share, size, code } of parts) {
    rate += share * size * code.rate;
    distortion += share * code.distortion;
  }
  return { parts, rate, distortion };
}

/**
 * The cheapest blend at a slope whose mean leakage, 1/size for each part, is within the budget. It has two parts at
 * most: the ends of the edge of the lower hull of (leakage, cost) that lies over the budget.
 */
export function cheapestBlend<C extends Point>(
  options: readonly Option<C>[],
  slope: number,
  leakage: number,
): Blend<C> {
  const hull = lowerHull(
    options.map((option) => ({
      option,
      distortion: 1 / option.size,
      rate: option.size * lagrangian(option.code, slope / option.size),
    })),
  );
  const within = hull.findLastIndex(({ distortion }) => distortion <= leakage);
  const [safe, risky] = [hull[within], hull[within + 1]];
  const share = risky ? (leakage - safe.distortion) / (risky.distortion - safe.distortion) : 0;
  const parts = [{ ...safe.option, share: 1 - share }];
  return blendOf(share > 1e-9 ? [...parts, { ...risky.option, share }] : [{ ...safe.option, share: 1 }]);
}

/** The best blend of the options that meets the target and the leakage budget, or undefined if none does. */
export function bestBlend<C extends Point>(
  options: readonly Option<C>[],
  target: Target,
  leakage: number,
): Blend<C> | undefined {
  const { limited, limit } = termsOf(target);
  const at = (slope: number): Blend<C> => cheapestBlend(options, slope, leakage);
  const ends = slopesAround(at, target).map(at);
  const [safe, risky] = limited === "rate" ? ends : ends.reverse();
  if (safe[limited] > limit) return undefined;
  if (risky[limited] <= limit) return risky;

  const weight = (limit - safe[limited]) / (risky[limited] - safe[limited]);
  const shares = new Map<C, Map<number, number>>();
  for (const [{ parts }, scale] of [
    [safe, 1 - weight],
    [risky, weight],
  ] as const) {
    for (const { code, size, share } of parts) {
      const bySize = shares.get(code) ?? new Map<number, number>();
      shares.set(code, bySize.set(size, (bySize.get(size) ?? 0) + scale * share));
    }
  }
  const parts = [...shares].flatMap(([code, bySize]) => [...bySize].map(([size, share]) => ({ code, size, share })));
  return blendOf(parts.filter(({ share }) => share > 0));
}
