import { max } from "./arrays.ts";
import type { Certificate } from "./certificate.ts";
import { normalizeInPlace, uniform, type Distribution } from "./distribution.ts";

/** When an iterative solver stops. Its certificate holds wherever that is. */
export interface Stopping {
  /** The certificate's width to stop at, in bits (default 1e-11). */
  readonly tolerance?: number;
  /** The most passes over the matrix for one solution (default 10,000). */
  readonly maxSteps?: number;
}

/** `stopping` with its defaults filled in. */
export function stoppingRule({ tolerance = 1e-11, maxSteps = 10_000 }: Stopping): Required<Stopping> {
  if (!(tolerance >= 0)) throw new RangeError(`tolerance is ${tolerance}, but must be at least 0`);
  if (!(maxSteps >= 0)) throw new RangeError(`maxSteps is ${maxSteps}, but must be at least 0`);
  return { tolerance, maxSteps };
}

// No outcome's probability falls below this, so one that momentum has wrongly starved can recover.
const FLOOR = 1e-30;

/**
 * Maximises a concave function of a distribution by Blahut and Arimoto's (1972) update, p ← p · gain. `evaluate`
 * returns the value at p in bits and writes the gains, which must be such that value + log₂ max gain bounds the maximum.
 *
 * Nesterov's momentum on log p, dropped whenever it points downhill, takes about the square root of the plain
 * update's steps. It cannot spoil the certificate, which is checked at each point afresh.
 */
export function blahutArimoto(
  outcomes: number,
  evaluate: (p: Distribution, gains: Float64Array) => number,
  stopping: Stopping,
): { best: Distribution; certificate: Certificate; converged: boolean } {
  const { tolerance, maxSteps } = stoppingRule(stopping);
  const gains = new Float64Array(outcomes);
  let p = uniform(outcomes);
  const previous = new Float64Array(p);
  let [best, lower, upper] = [p, -Infinity, Infinity];
  for (let step = 0, run = 0; ; step++, run++) {
    const value = evaluate(p, gains);
    const gap = Math.max(0, Math.log2(max(gains)));
    const converged = gap <= tolerance;
    if (converged || value > lower) [best, lower] = [p, value];
    upper = Math.max(lower, Math.min(upper, value + gap));
    if (converged || step >= maxSteps) {
      return { best, certificate: { lower, upper }, converged: converged || upper - lower <= tolerance };
    }

    let ascent = 0;
    for (let i = 0; i < outcomes; i++) ascent += (gains[i] - 1) * (p[i] * gains[i] - previous[i]);
    if (ascent < 0) run = 0;
    const momentum = run / (run + 3);
    const next = new Float64Array(outcomes);
    for (let i = 0; i < outcomes; i++) {
      const plain = Math.max(FLOOR, p[i] * gains[i]);
      next[i] = Math.max(FLOOR, plain * (plain / previous[i]) ** momentum);
      previous[i] = plain;
    }
    p = normalizeInPlace(next);
  }
}
