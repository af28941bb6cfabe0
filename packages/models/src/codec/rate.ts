import { range } from "@lwpir/infotheory";
import * as tf from "@tensorflow/tfjs-core";
import { unitsBefore, type Context } from "./context.ts";
import { affine, type Layer } from "./perceptron.ts";

/** Adam moves every weight at one pace. Logarithms are kept this many times smaller, so that they move faster. */
const LOG_PACE = 3;

/** The entropy model and the quantiser's steps while they are trained. */
export interface EntropyModel {
  readonly variables: readonly tf.Variable[];
  /**
   * Imitates coding a batch of latents, with gradients. `bits` is each row's cost when `noise`, uniform on ±1/2 step,
   * stands in for rounding (Ballé et al. 2017). `received` has that noise too, or else the true rounding errors.
   */
  imitate(latents: tf.Tensor, noise: tf.Tensor, round: boolean): { bits: tf.Tensor; received: tf.Tensor };
  context(): Context;
}

/** The natural logarithm of the scale of a logistic distribution whose variance is 1. */
export const UNIT_LOG_SCALE = Math.log(Math.sqrt(3) / Math.PI);

/** An entropy model that starts as independent latents of variance 1. `inputs` holds the hidden layer's first weights. */
export function entropyModel(firstSteps: readonly number[], inputs: tf.Tensor): EntropyModel {
  const [latents, hidden = 0] = inputs.shape;
  const layer = (weights: tf.Tensor, outputs: number, bias = 0): { weights: tf.Variable; bias: tf.Variable } => ({
    weights: tf.variable(weights),
    bias: tf.variable(tf.fill([outputs], bias)),
  });
  const toHidden = layer(inputs, hidden);
  const toMean = layer(tf.zeros([hidden, latents]), latents);
  const toScale = layer(tf.zeros([hidden, latents]), latents, UNIT_LOG_SCALE / LOG_PACE);
  const logSteps = tf.variable(tf.tensor(firstSteps.map((step) => Math.log(step) / LOG_PACE)));
  const feeds = Float32Array.from(
    range(latents).flatMap((i) => range(hidden).map((j) => Number(j >= unitsBefore(i, latents, hidden)))),
  );
  const masked = ({ weights, bias }: Layer, mask: tf.Tensor): Layer => ({ weights: tf.mul(weights, mask), bias });
  const steps = (): tf.Tensor => tf.exp(tf.mul(logSteps, LOG_PACE));

  return {
    variables: [logSteps, ...[toHidden, toMean, toScale].flatMap(({ weights, bias }) => [weights, bias])],
    imitate(exact, noise, round) {
      const step = steps();
      const values = tf.add(exact, tf.mul(noise, step));
      const inward = tf.tensor(feeds, [latents, hidden]);
      const outward = tf.transpose(tf.sub(1, inward));
      const units = tf.relu(affine(masked(toHidden, inward), values));
      // The distribution is symmetric, and its lower tail keeps more precision.
      const mean = affine(masked(toMean, outward), units);
      const distance = tf.abs(tf.sub(values, mean));
      const logSharpness = tf.mul(affine(masked(toScale, outward), units), -LOG_PACE);
      const sharpness = tf.exp(tf.clipByValue(logSharpness, -20, 20));
      const below = (edge: number): tf.Tensor => tf.sigmoid(tf.mul(tf.sub(tf.mul(step, edge), distance), sharpness));
      const chance = tf.add(tf.sub(below(0.5), below(-0.5)), 1e-9);
      const bits = tf.mul(tf.sum(tf.log(chance), 1), -Math.LOG2E);
      if (!round) return { bits, received: values };
      // Copied out of the graph, the rounding errors pass gradients straight through, as noise does.
      const errors = tf
        .div(tf.sub(exact, mean), step)
        .dataSync<"float32">()
        .map((count) => Math.round(count) - count);
      return { bits, received: tf.add(exact, tf.mul(tf.tensor(errors, exact.shape), step)) };
    },
    context() {
      const read = (compute: () => tf.Tensor): Float32Array => tf.tidy(() => compute().dataSync<"float32">());
      const output = ({ weights, bias }: Layer, factor: number): Context["mean"] => ({
        weights: read(() => tf.mul(tf.transpose(weights), factor)),
        bias: read(() => tf.mul(bias, factor)),
      });
      return {
        steps: read(steps),
        hidden: { weights: read(() => toHidden.weights), bias: read(() => toHidden.bias) },
        mean: output(toMean, 1),
        logScale: output(toScale, LOG_PACE),
      };
    },
  };
}
