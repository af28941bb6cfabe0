import { tf, type Tf } from "./tf.ts";

/**
 * A single softmax layer on a one-hot input, as Hærem's networks for finite alphabets are. Its output for each input is
 * one row of the weights, so the whole conditional distribution comes from one pass. The first axis is the replica.
 */
export interface SoftmaxNetwork {
  /** The weights. Dispose them when done. */
  readonly logits: Tf.Variable;
  /** The output for every input, in the shape of `logits`. */
  forward(): Tf.Tensor;
}

/** The network whose logits start at `initial`, in row-major order. */
export function softmaxNetwork(shape: number[], initial: (index: number) => number): SoftmaxNetwork {
  const values = new Float32Array(tf.util.sizeFromShape(shape)).map((_, index) => initial(index));
  const logits = tf.tidy(() => tf.variable(tf.tensor(values, shape)));
  return { logits, forward: () => tf.softmax(logits) };
}
