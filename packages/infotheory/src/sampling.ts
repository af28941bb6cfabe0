import { range, sum } from "./arrays.ts";
import { normalize } from "./distribution.ts";
import type { Random } from "./random.ts";

/** One draw from N(0, 1) (Box and Muller). Floating point makes it unfit for differential privacy. */
export function standardNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}

/** Shuffles `items` in place, and returns them. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(items: T, random: Random): T {
  for (let i = items.length - 1; i > 0; i--) {
    const j = random.below(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

/** Whole numbers that sum to `total`, each within 1 of its share of `weights`. A zero weight stays zero. */
export function integerWeights(weights: ArrayLike<number>, total: number): number[] {
  const shares = Array.from(normalize(weights), (p) => p * total);
  const rounded = shares.map(Math.floor);
  const byRemainder = range(shares.length).sort((a, b) => shares[b] - rounded[b] - (shares[a] - rounded[a]));
  for (const i of byRemainder.slice(0, total - sum(rounded))) rounded[i]++;
  return rounded;
}

/** Draws an index with a chance exactly proportional to its whole-number weight. The weights sum to at most 2³². */
export function weightedSampler(weights: ArrayLike<number>): (random: Random) => number {
  let total = 0;
  const cumulative = Float64Array.from(weights, (weight) => (total += weight));
  return (random) => {
    const target = random.below(total);
    let low = 0;
    for (let high = cumulative.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
