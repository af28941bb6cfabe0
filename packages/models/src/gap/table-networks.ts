import { range, type Random } from "@lwpir/infotheory";
import { tf, type Tf } from "../tf.ts";
import { normalVariable } from "./dense.ts";

/** One layer of logits under a softmax, for each of several replicas. */
export interface SoftmaxTable {
  readonly logits: Tf.Variable;
  /** Probabilities along the last axis, with the replica on the first. */
  probabilities(): Tf.Tensor;
}

/**
 * The privatizer for a finite alphabet: P(x̂ | source), of shape [replicas, sources, outputs]. With bits, and a source
 * for each (x, y), these are the four parameters s of Hærem's binary model. In replica r, source i starts out at
 * `homes[i]`, and each other output is `odds[r]` times as likely.
 */
export function tablePrivatizer(
  odds: readonly number[],
  homes: readonly number[],
  outputs: number,
  random: Random,
): SoftmaxTable {
  const logits = normalVariable([odds.length, homes.length, outputs], 0.1, random);
  tf.tidy(() => {
    const away = tf.tensor(homes.map((home) => range(outputs).map((output) => (output === home ? 0 : 1))));
    logits.assign(tf.add(logits, tf.mul(away, tf.tensor(odds.map(Math.log), [odds.length, 1, 1]))));
  });
  return { logits, probabilities: () => tf.softmax(logits) };
}

/** The adversary for a finite alphabet: its belief P(y | x̂), of shape [replicas, outputs, secrets]. */
export function tableAdversary(replicas: number, outputs: number, secrets: number, random: Random): SoftmaxTable {
  const logits = normalVariable([replicas, outputs, secrets], 0.1, random);
  return { logits, probabilities: () => tf.softmax(logits) };
}
