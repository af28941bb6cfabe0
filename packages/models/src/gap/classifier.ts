import type { Random } from "@lwpir/infotheory";
import { isNumeric, type Feature, type LabelFeature } from "@lwpir/infotheory/mechanism";
import { adversaryLoss, type AdversaryLoss } from "../losses.ts";
import { tf, type Tf } from "../tf.ts";
import { denseNetwork, runDense } from "./dense.ts";
import { byFeature, oneHot, slotCount, slotEmphasis, standardScore, type Codes } from "./encoding.ts";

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
}

/** An untrained classifier. */
export function classifier({ features, target, hidden }: ClassifierShape, random: Random): Classifier {
  const network = denseNetwork([slotCount(features) + features.length, ...hidden, target.values.length], random);
  // Scoring each value of a continuous column apart would only give the privatizer noise to chase.
  const visible = slotEmphasis(features, 1);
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
