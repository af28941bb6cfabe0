import type { Random } from "@lwpir/infotheory";
import { isNumeric, type Feature, type LabelFeature } from "@lwpir/infotheory/mechanism";
import { adversaryLoss, type AdversaryLoss } from "../losses.ts";
import { tf, type Tf } from "../tf.ts";
import { denseNetwork, runDense } from "./dense.ts";
import { byFeature, oneHot, slotCount, standardScore, type Codes } from "./encoding.ts";

/** A network that guesses a label from a row: the adversary in training, and a fresh attacker afterwards. */
export interface Classifier {
  readonly variables: Tf.Variable[];
  /** [rows, classes]: its belief, given one-hot rows. */
  belief(slots: Tf.Tensor): Tf.Tensor;
  /** Its mean loss on one-hot rows, whose true labels follow the features in `codes`. */
  meanLoss(slots: Tf.Tensor, codes: Codes, loss: AdversaryLoss, alpha?: number): Tf.Tensor;
}

/** A classifier's architecture. */
export interface ClassifierShape {
  readonly features: readonly Feature[];
  readonly target: LabelFeature;
  /** The widths of the hidden layers. With none, it is logistic regression. */
  readonly hidden: readonly number[];
  /** The columns of numbers of which it sees the size alone. Of the others it also sees which value each is. */
  readonly smooth?: readonly string[];
}

/** An untrained classifier. */
export function classifier({ features, target, hidden, smooth = [] }: ClassifierShape, random: Random): Classifier {
  const network = denseNetwork([slotCount(features) + features.length, ...hidden, target.values.length], random);
  const visible = Float32Array.from(
    features.flatMap(({ name, values }) => values.map(() => (smooth.includes(name) ? 0 : 1))),
  );
  function belief(slots: Tf.Tensor): Tf.Tensor {
    const scores = byFeature(features, (feature, i) =>
      isNumeric(feature) ? standardScore(feature, feature.values[i]) : 0,
    );
    return tf.softmax(runDense(network, tf.concat([tf.mul(slots, visible), tf.matMul(slots, scores, false, true)], 1)));
  }
  return {
    variables: network.flat(),
    belief,
    meanLoss(slots, codes, loss, alpha) {
      const truth = oneHot(
        [target],
        codes.map((code) => [code[features.length]]),
      );
      return tf.div(tf.sum(tf.mul(truth, adversaryLoss(loss, belief(slots), { alpha }))), codes.length);
    },
  };
}
