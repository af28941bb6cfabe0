import { sum } from "./arrays.ts";
import type { Distribution } from "./distribution.ts";

/** Throws unless the two distributions are over the same outcomes. */
export function checkComparable(p: Distribution, q: Distribution): void {
  if (p.length !== q.length)
    throw new RangeError(`one distribution has ${p.length} outcomes but the other has ${q.length}`);
}

/** Kullback-Leibler divergence D(p ‖ q), in bits. It is infinite if q rules out an outcome that p allows. */
export function klDivergence(p: Distribution, q: Distribution): number {
  checkComparable(p, q);
  // The ratio itself can overflow.
  return Math.max(0, sum(p.map((a, i) => (a > 0 ? a * (Math.log2(a) - Math.log2(q[i])) : 0))));
}

/** Jensen-Shannon divergence, from 0 to 1 bit. Its square root is a metric. */
export function jensenShannonDivergence(p: Distribution, q: Distribution): number {
  checkComparable(p, q);
  // The midpoint (a + b)/2 can underflow to 0, so it is never formed.
  const term = (a: number, b: number): number => (a > 0 ? a * Math.log2((2 * a) / (a + b)) : 0);
  return Math.min(1, Math.max(0, sum(p.map((a, i) => term(a, q[i]) + term(q[i], a))) / 2));
}

/** Total variation distance ½ Σ |p − q|, from 0 to 1. */
export function totalVariation(p: Distribution, q: Distribution): number {
  checkComparable(p, q);
  return sum(p.map((a, i) => Math.abs(a - q[i]))) / 2;
}
