import { sum } from "@lwpir/infotheory";
import { isNumeric, type Feature, type NumberFeature } from "@lwpir/infotheory/mechanism";
import { tf, type Tf } from "../tf.ts";

/** Rows as a network reads them: for each feature a number, or a label's index. */
export type Codes = readonly ArrayLike<number>[];

/** How many values the features have in all. A network has one slot for each. */
export function slotCount(features: readonly Feature[]): number {
  return sum(features.map(({ values }) => values.length));
}

/** The index among a feature's values of a label's code, or of the value that is nearest to a number. */
export function nearestValue(feature: Feature, code: number): number {
  if (!isNumeric(feature)) return code;
  const { values } = feature;
  let low = 0;
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (code <= (values[middle] + values[middle + 1]) / 2) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** [rows, slots]: 1 at each feature's nearest value. */
export function oneHot(features: readonly Feature[], codes: Codes): Tf.Tensor {
  const width = slotCount(features);
  const slots = new Float32Array(codes.length * width);
  let start = 0;
  for (const code of codes) {
    features.forEach((feature, f) => {
      slots[start + nearestValue(feature, code[f])] = 1;
      start += feature.values.length;
    });
  }
  return tf.tensor(slots, [codes.length, width]);
}

/** Keeps the square of a wild number's offset finite in float32. */
const FARTHEST = 1e4;

/** How many standard deviations a number lies above its column's mean. */
export function standardScore({ mean, deviation }: NumberFeature, value: number): number {
  return Math.min(Math.max((value - mean) / deviation, -FARTHEST), FARTHEST);
}

/** [rows, slots]: how far each value is from the row's own, in standard deviations; for another label, 1. */
export function offsets(features: readonly Feature[], codes: Codes): Tf.Tensor {
  const width = slotCount(features);
  const slots = new Float32Array(codes.length * width).fill(1);
  let first = 0;
  features.forEach((feature, f) => {
    const scores = isNumeric(feature) ? feature.values.map((value) => standardScore(feature, value)) : [];
    codes.forEach((code, row) => {
      const start = row * width + first;
      if (!isNumeric(feature)) slots[start + code[f]] = 0;
      else
        for (let i = 0, own = standardScore(feature, code[f]); i < scores.length; i++)
          slots[start + i] = scores[i] - own;
    });
    first += feature.values.length;
  });
  return tf.tensor(slots, [codes.length, width]);
}

/** [slots]: 1 for a label's values, `common` for those of a number that has common values, and 0 if it is continuous. */
export function slotEmphasis(features: readonly Feature[], common: number): number[] {
  return features.flatMap((feature) =>
    feature.values.map(() => (isNumeric(feature) ? (feature.continuous ? 0 : common) : 1)),
  );
}

/** [features, slots]: `entry(feature, i)` at the slot of each feature's value i, and 0 elsewhere. */
export function byFeature(features: readonly Feature[], entry: (feature: Feature, i: number) => number): Tf.Tensor {
  const width = slotCount(features);
  const matrix = new Float32Array(features.length * width);
  let slot = 0;
  features.forEach((feature, f) => feature.values.forEach((_, i) => (matrix[f * width + slot++] = entry(feature, i))));
  return tf.tensor(matrix, [features.length, width]);
}
