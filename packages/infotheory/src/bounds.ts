import type { Certificate } from "./certificate.ts";
import type { Distribution } from "./distribution.ts";
import { renyiEntropy } from "./renyi.ts";
import { binaryEntropy } from "./shannon.ts";

/**
 * Fano's bound: the least chance of error in guessing one of `outcomes` values that has `equivocation` = H(X | Y)
 * bits of entropy left. It solves h(e) + e log₂(outcomes − 1) = equivocation.
 */
export function fanoBound(equivocation: number, outcomes: number): number {
  if (!Number.isInteger(outcomes) || outcomes < 1) {
    throw new RangeError(`the number of outcomes is ${outcomes}, but must be a whole number from 1`);
  }
  if (!(equivocation >= 0 && equivocation <= Math.log2(outcomes) + 1e-9)) {
    throw new RangeError(`equivocation is ${equivocation}, but must be from 0 to ${Math.log2(outcomes)} bits`);
  }
  let [low, high] = [0, 1 - 1 / outcomes];
  while (high - low > 1e-15) {
    const error = (low + high) / 2;
    if (binaryEntropy(error) + error * Math.log2(outcomes - 1) < equivocation) low = error;
    else high = error;
  }
  return low;
}

/**
 * The range of the chance that the best guess is right, given only H(X | Y) in bits and the number of outcomes. Both
 * ends are attained: the upper is Fano's; the lower joins the points (log₂ k, 1/k) (Feder and Merhav 1994).
 */
export function guessingProbabilityBounds(equivocation: number, outcomes: number): Certificate {
  const upper = 1 - fanoBound(equivocation, outcomes);
  const k = Math.floor(2 ** equivocation);
  const along = (equivocation - Math.log2(k)) / Math.log2((k + 1) / k);
  return { lower: Math.min(upper, (1 - along) / k + along / (k + 1)), upper };
}

/** Massey's (1994) bound: the least expected number of guesses, given H(X) or H(X | Y) in bits. It is 1 below 2 bits. */
export function masseyBound(equivocation: number): number {
  if (!(equivocation >= 0)) throw new RangeError(`equivocation is ${equivocation}, but must be at least 0 bits`);
  return equivocation >= 2 ? 2 ** (equivocation - 2) + 1 : 1;
}

/** Arikan's (1996) bounds on the expected number of guesses, from the Rényi entropy of order ½. */
export function arikanBounds(p: Distribution): Certificate {
  const upper = 2 ** renyiEntropy(p, 1 / 2);
  return { lower: upper / (1 + Math.log(p.length)), upper };
}
