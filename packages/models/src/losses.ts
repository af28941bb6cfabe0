import { tf, type Tf } from "./tf.ts";

/** How an adversary's belief is scored: squared error, cross-entropy (log loss), or the α-loss. */
export type AdversaryLoss = "mse" | "ce" | "alpha";

/** Keeps logarithms and fractional powers, and so their gradients, finite at probability 0. */
const FLOOR = 1e-12;

/** Base-2 logarithm of probabilities, finite at 0. */
export function log2(probabilities: Tf.Tensor): Tf.Tensor {
  return tf.mul(tf.log(tf.add(probabilities, FLOOR)), Math.LOG2E);
}

/**
 * The adversary's loss for each secret that could be the true one. `belief` holds its probabilities along `axis`,
 * and the result has the same shape: weight it by the truth (one-hot labels, or a joint distribution) and sum.
 *
 * - `mse`: squared distance from the truth's one-hot vector, averaged over the secrets.
 * - `ce`: −log₂ belief, in bits.
 * - `alpha`: α/(α−1) · (1 − belief^(1−1/α)), which runs from the log loss (α → 1) to the chance of a wrong guess (α → ∞).
 */
export function adversaryLoss(loss: AdversaryLoss, belief: Tf.Tensor, { alpha = 10, axis = -1 } = {}): Tf.Tensor {
  switch (loss) {
    case "mse": {
      const squares = tf.sum(tf.square(belief), axis, true);
      return tf.div(tf.add(tf.sub(squares, tf.mul(belief, 2)), 1), belief.shape.at(axis) ?? 1);
    }
    case "ce":
      return tf.neg(log2(belief));
    case "alpha": {
      if (!(alpha > 1)) throw new RangeError(`α is ${alpha}, but must be above 1`);
      const power = 1 - 1 / alpha;
      return tf.div(tf.sub(1, tf.pow(tf.add(belief, FLOOR), power)), power);
    }
    default:
      throw new RangeError(`loss is ${loss}, but must be mse, ce or alpha`);
  }
}
