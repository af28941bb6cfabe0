import { popcount, range } from "@lwpir/infotheory";
import { fileOf, type BitLayout } from "@lwpir/retrieval";
import { adversaryLoss, log2, type AdversaryLoss } from "../losses.ts";
import { tf, type Tf } from "../tf.ts";

// A minibatch of one-hot inputs is passed as its mean: the share of the samples that have each value.

/** The share of each file's bits that is wrong, as [database × reconstruction, file]. */
export function hammingCosts(layout: BitLayout): Tf.Tensor2D {
  const size = 2 ** (layout.files * layout.length);
  const wrong = (pair: number, m: number): number =>
    popcount(fileOf(layout, Math.floor(pair / size) ^ (pair % size), m));
  return tf.tensor2d(range(size * size).map((pair) => range(layout.files).map((m) => wrong(pair, m) / layout.length)));
}

/** What each query's answer costs on a minibatch. */
export interface AnswerLosses {
  /** H(reconstruction), in bits, as [replica, query]. */
  readonly bits: Tf.Tensor;
  /** Each file's Hamming distortion, as [replica, query, file]. */
  readonly distortions: Tf.Tensor;
  /** H(reconstruction | database), the bits that are only the answer's own randomness, as [replica, query]. */
  noise(): Tf.Tensor;
}

/** Scores an answer network's output on a minibatch of databases, given as [replica or 1, database]. */
export function answerLosses(answers: Tf.Tensor, databases: Tf.Tensor, costs: Tf.Tensor2D): AnswerLosses {
  const [replicas, queries, size] = answers.shape;
  const joint = tf.mul(answers, tf.reshape(databases, [-1, 1, size, 1]));
  const reconstructions = tf.sum(joint, 2);
  return {
    bits: tf.neg(tf.sum(tf.mul(reconstructions, log2(reconstructions)), -1)),
    distortions: tf.reshape(tf.matMul(tf.reshape(joint, [-1, size * size]), costs), [replicas, queries, -1]),
    noise: () => tf.neg(tf.sum(tf.mul(joint, log2(answers)), [2, 3])),
  };
}

/** P(query, file) as [replica, query, file], from a privatizer's output and a minibatch of wanted files. */
export function queryJoint(queries: Tf.Tensor, wanted: Tf.Tensor): Tf.Tensor {
  return tf.mul(tf.transpose(queries, [0, 2, 1]), wanted);
}

/** Each replica's rate, in bits per bit of a file, and its distortion. */
export function schemeLosses(
  joint: Tf.Tensor,
  { bits, distortions }: AnswerLosses,
  length: number,
): { rate: Tf.Tensor; distortion: Tf.Tensor } {
  return {
    rate: tf.div(tf.sum(tf.mul(tf.sum(joint, 2), bits), 1), length),
    distortion: tf.sum(tf.mul(joint, distortions), [1, 2]),
  };
}

/** Each replica's mean adversary loss. */
export function leakageLoss(joint: Tf.Tensor, belief: Tf.Tensor, loss: AdversaryLoss, alpha?: number): Tf.Tensor {
  return tf.sum(tf.mul(joint, adversaryLoss(loss, belief, { alpha })), [1, 2]);
}
