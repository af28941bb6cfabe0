import { standardNormal, sum, type Random } from "@lwpir/infotheory";
import {
  featuresRead,
  isNumeric,
  type Feature,
  type ForwardPass,
  type NetworkMechanism,
} from "@lwpir/infotheory/mechanism";
import { tf, type Tf } from "../tf.ts";
import { loadDense, runDense, type Dense } from "./dense.ts";
import { byFeature, offsets, oneHot, slotCount, slotEmphasis, standardScore, type Codes } from "./encoding.ts";

/*
 * The deep privatizer releases numbers, like labels, as one of a short list of values. A real-valued output would carry
 * the secret in its last digits wherever the data has repeated values (a 0 that becomes 0.013 for one sex only), and no
 * smooth adversary would notice in training. With a list, the adversary sees exactly what is released.
 *
 * The constants here are part of version 1 of the mechanism format: saved weights depend on them.
 */

/** What a deep privatizer reads and writes. */
export type PrivatizerShape = Pick<NetworkMechanism, "features" | "secret" | "noise">;

/** A batch of rows under the privatizer. Both tensors are [rows, slots]. */
export interface ReleaseChances {
  /** The chance of releasing each value of each feature. */
  readonly chances: Tf.Tensor;
  /** How far that value is from the row's own: in standard deviations, or 1 for another label. */
  readonly offset: Tf.Tensor;
}

const NOISE_DEVIATION = 2;
/** The secret comes in louder than other labels, so that the network leans on it rather than on its proxies. */
const SECRET_EMPHASIS = 4;
/** Preferences among a number's values are damped, so that smooth changes are learned first. A continuous one has none. */
const NUMBER_PREFERENCE = 0.2;

/** Where an untrained network starts: a label changes one time in ten, and a number by about the step between values. */
function startingSharpness(feature: Feature): number {
  const { length } = feature.values;
  if (!isNumeric(feature)) return Math.log(10 * length);
  const step = (feature.values[length - 1] - feature.values[0]) / (length * feature.deviation);
  return 0.5 / Math.min(0.2, step || 1) ** 2;
}

/** How many numbers the privatizer's layers take and give. */
export function privatizerWidths(shape: PrivatizerShape): [inputs: number, outputs: number] {
  const read = featuresRead(shape).map((feature) => (isNumeric(feature) ? 1 : feature.values.length));
  return [sum(read) + shape.noise, slotCount(shape.features) + 2 * shape.features.length];
}

/** [rows, inputs]: a standard score for each number, a one-hot vector for each label, and then the noise. */
function inputsOf(shape: PrivatizerShape, codes: Codes, random: Random): Tf.Tensor {
  const [width] = privatizerWidths(shape);
  const read = featuresRead(shape);
  const inputs = new Float32Array(codes.length * width);
  let next = 0;
  for (const code of codes) {
    read.forEach((feature, f) => {
      if (isNumeric(feature)) inputs[next++] = standardScore(feature, code[f]);
      else {
        inputs[next + code[f]] = feature === shape.secret ? SECRET_EMPHASIS : 1;
        next += feature.values.length;
      }
    });
    for (let i = 0; i < shape.noise; i++) inputs[next++] = NOISE_DEVIATION * standardNormal(random);
  }
  return tf.tensor(inputs, [codes.length, width]);
}

/**
 * For each feature the network gives a shift, a sharpness, and a preference for each value, and the value's logit is
 * preference − sharpness · (offset − shift)². So it can move a number, add noise to it, or send it anywhere else.
 */
export function releaseChances(shape: PrivatizerShape, network: Dense, codes: Codes, random: Random): ReleaseChances {
  const { features } = shape;
  const outputs = runDense(network, inputsOf(shape, codes, random));
  const [preference, shift, sharpening] = tf.split(outputs, [slotCount(features), features.length, features.length], 1);
  const offset = offsets(features, codes);
  const shifts = tf.matMul(
    shift,
    byFeature(features, (feature) => Number(isNumeric(feature))),
  );
  const sharpness = tf.matMul(tf.exp(tf.clipByValue(sharpening, -8, 8)), byFeature(features, startingSharpness));
  const logits = tf.sub(
    tf.mul(preference, slotEmphasis(features, NUMBER_PREFERENCE)),
    tf.mul(sharpness, tf.square(tf.sub(offset, shifts))),
  );
  // The gradient of a split into one part throws.
  if (features.length === 1) return { chances: tf.softmax(logits), offset };
  const perFeature = tf.split(
    logits,
    features.map(({ values }) => values.length),
    1,
  );
  return {
    chances: tf.concat(
      perFeature.map((part) => tf.softmax(part)),
      1,
    ),
    offset,
  };
}

/** Runs a network mechanism, for `sanitizer`. Await `loadBackend()` first. */
export const forwardPass: ForwardPass = (mechanism, codes, random) => {
  const { features, layers, bypass } = mechanism;
  const mixed = tf.tidy(() => {
    const { chances } = releaseChances(mechanism, loadDense(layers, ...privatizerWidths(mechanism)), codes, random);
    return tf.add(tf.mul(chances, 1 - bypass), tf.mul(oneHot(features, codes), bypass));
  });
  const values = mixed.dataSync<"float32">();
  mixed.dispose();
  return values;
};
