import { standardNormal, type Random } from "@lwpir/infotheory";
import { tf, type Tf } from "../tf.ts";

/**
 * A single softmax layer on a one-hot input, as all three of Hærem's LWPIR networks are. Its output for each input is
 * one row of the weights, so the whole conditional distribution comes from one pass. The first axis is the replica.
 */
export interface SoftmaxNetwork {
  /** The weights. Dispose them when done. */
  readonly logits: Tf.Variable;
  /** The output for every input, in the shape of `logits`. */
  forward(): Tf.Tensor;
}

/** The sizes of a batch of LWPIR models. */
export interface LwpirShape {
  readonly replicas: number;
  readonly files: number;
  /** Bits in a file. */
  readonly length: number;
  readonly queries: number;
}

function softmaxNetwork(shape: number[], initial: (index: number) => number): SoftmaxNetwork {
  const values = new Float32Array(shape.reduce((a, b) => a * b)).map((_, index) => initial(index));
  const logits = tf.tidy(() => tf.variable(tf.tensor(values, shape)));
  return { logits, forward: () => tf.softmax(logits) };
}

/** P(query | wanted file), as [replica, file, query]. */
export function privatizerNetwork({ replicas, files, queries }: LwpirShape, random: Random): SoftmaxNetwork {
  return softmaxNetwork([replicas, files, queries], () => standardNormal(random) / 2);
}

/** The server's belief P(file | query), as [replica, query, file]. It starts out knowing nothing. */
export function adversaryNetwork({ replicas, files, queries }: LwpirShape): SoftmaxNetwork {
  return softmaxNetwork([replicas, queries, files], () => 0);
}

/** The logit that a starting table's choice gets: all but certain, yet still able to move. */
const HEAD_START = 12;

/**
 * P(reconstruction | database, query), as [replica, query, database, reconstruction].
 * A query starts near the table that `start` gives for it, and otherwise at random.
 */
export function answerNetwork(
  { replicas, files, length, queries }: LwpirShape,
  random: Random,
  start?: readonly (readonly (readonly number[])[])[],
): SoftmaxNetwork {
  const size = 2 ** (files * length);
  const chosen = start?.flat(2);
  return softmaxNetwork([replicas, queries, size, size], (index) =>
    chosen ? (chosen[Math.floor(index / size)] === index % size ? HEAD_START : 0) : standardNormal(random),
  );
}
