declare const validated: unique symbol;

/** Probabilities that are known to be non-negative and to sum to 1. Never write to one. */
export type Distribution = Readonly<Float64Array> & { readonly [validated]: true };

/** The sum of weights, each of which must be finite and at least 0. Blocks keep the rounding error small. */
export function totalWeight(weights: ArrayLike<number>): number {
  let total = 0;
  for (let start = 0; start < weights.length; start += 1024) {
    const end = Math.min(start + 1024, weights.length);
    let block = 0;
    for (let i = start; i < end; i++) {
      const weight = weights[i];
      if (!(weight >= 0 && weight < Infinity)) {
        throw new RangeError(`weight ${i} is ${weight}, but must be finite and at least 0`);
      }
      block += weight;
    }
    total += block;
  }
  return total;
}

/** Copies probabilities, which must sum to 1 within 1e-9. */
export function distribution(probabilities: ArrayLike<number>): Distribution {
  const copy = new Float64Array(probabilities);
  const total = totalWeight(copy);
  if (Math.abs(total - 1) > 1e-9) throw new RangeError(`probabilities sum to ${total}, but must sum to 1`);
  return copy as unknown as Distribution;
}

/** `normalize` without the copy, for an array that nothing else holds. */
export function normalizeInPlace(weights: Float64Array): Distribution {
  const total = totalWeight(weights);
  if (!(total > 0 && total < Infinity)) {
    throw new RangeError(`weights sum to ${total}, but must have a positive, finite sum`);
  }
  if (total !== 1) for (let i = 0; i < weights.length; i++) weights[i] /= total;
  return weights as unknown as Distribution;
}

/** The distribution proportional to non-negative weights, such as counts. */
export function normalize(weights: ArrayLike<number>): Distribution {
  return normalizeInPlace(new Float64Array(weights));
}

/** `outcomes` equally likely outcomes. */
export function uniform(outcomes: number): Distribution {
  if (!Number.isInteger(outcomes) || outcomes < 1) {
    throw new RangeError(`the number of outcomes is ${outcomes}, but must be a whole number from 1`);
  }
  return new Float64Array(outcomes).fill(1 / outcomes) as unknown as Distribution;
}
