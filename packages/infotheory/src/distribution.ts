import { sum } from "./arrays.ts";

declare const validated: unique symbol;

/** Probabilities that are known to be non-negative and to sum to 1. Never write to one. */
export type Distribution = Readonly<Float64Array> & { readonly [validated]: true };

function totalOf(weights: ArrayLike<number>): number {
  for (let i = 0; i < weights.length; i++) {
    if (!(weights[i] >= 0 && weights[i] < Infinity)) {
      throw new RangeError(`weight ${i} is ${weights[i]}, but must be finite and at least 0`);
    }
  }
  return sum(weights);
}

/** Copies probabilities, which must sum to 1 within 1e-9. */
export function distribution(probabilities: ArrayLike<number>): Distribution {
  const total = totalOf(probabilities);
  if (Math.abs(total - 1) > 1e-9) throw new RangeError(`probabilities sum to ${total}, but must sum to 1`);
  return new Float64Array(probabilities) as unknown as Distribution;
}

/** The distribution proportional to non-negative weights, such as counts. */
export function normalize(weights: ArrayLike<number>): Distribution {
  const total = totalOf(weights);
  if (!(total > 0 && total < Infinity)) {
    throw new RangeError(`weights sum to ${total}, but must have a positive, finite sum`);
  }
  const probabilities = new Float64Array(weights);
  for (let i = 0; i < probabilities.length; i++) probabilities[i] /= total;
  return probabilities as unknown as Distribution;
}

/** `outcomes` equally likely outcomes. */
export function uniform(outcomes: number): Distribution {
  if (!Number.isInteger(outcomes) || outcomes < 1) {
    throw new RangeError(`the number of outcomes is ${outcomes}, but must be a whole number from 1`);
  }
  return new Float64Array(outcomes).fill(1 / outcomes) as unknown as Distribution;
}
