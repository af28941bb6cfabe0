import * as tf from "@tensorflow/tfjs-core";
import { decodeNumbers, encodeNumbers } from "@lwpir/infotheory/stored";
import * as z from "zod";

/** The most symbols in a file, and the most units in any layer. */
export const MAX_WIDTH = 16_384;

/** Layers with more weights than this store 8 bits for each, and smaller ones 16. */
const MOST_WIDE_WEIGHTS = 2 ** 15;

/** The affine map x·weights + bias. */
export interface Layer {
  readonly weights: tf.Tensor;
  readonly bias: tf.Tensor;
}

/** The sum of a `linear` map, which is the identity if left out, and of `layers` with ReLUs between them. */
export interface Perceptron {
  readonly linear?: Layer;
  readonly layers: readonly Layer[];
}

/** Applies a layer to a batch of rows. */
export function affine({ weights, bias }: Layer, x: tf.Tensor): tf.Tensor {
  return tf.add(tf.matMul(x, weights), bias);
}

/** Applies a perceptron to a batch of rows. */
export function forward({ linear, layers }: Perceptron, x: tf.Tensor): tf.Tensor {
  const direct = linear ? affine(linear, x) : x;
  if (layers.length === 0) return direct;
  return tf.add(
    direct,
    layers.reduce((hidden, layer, depth) => affine(layer, depth === 0 ? hidden : tf.relu(hidden)), x),
  );
}

/** Every tensor of a perceptron. */
export function tensorsOf({ linear, layers }: Perceptron): tf.Tensor[] {
  return [...(linear ? [linear] : []), ...layers].flatMap(({ weights, bias }) => [weights, bias]);
}

const layerSchema = z.object({
  outputs: z.int().min(1).max(MAX_WIDTH),
  /** Whole numbers, row by row. Each column is multiplied by its entry of `scales`. */
  weights: z.string(),
  scales: z.string(),
  bias: z.string(),
});
type StoredLayer = z.infer<typeof layerSchema>;

/** Validates a `StoredPerceptron`. */
export const perceptronSchema = z.object({ linear: layerSchema.optional(), layers: z.array(layerSchema).max(8) });

/** A perceptron as JSON. */
export type StoredPerceptron = z.infer<typeof perceptronSchema>;

function storeLayer(layer: Layer): StoredLayer {
  const [weights, outputs] = [layer.weights.dataSync<"float32">(), layer.bias.size];
  const type = weights.length > MOST_WIDE_WEIGHTS ? Int8Array : Int16Array;
  const peak = 2 ** (8 * type.BYTES_PER_ELEMENT - 1) - 1;
  const scales = new Float32Array(outputs);
  weights.forEach((weight, i) => (scales[i % outputs] = Math.max(scales[i % outputs], Math.abs(weight) / peak)));
  return {
    outputs,
    weights: encodeNumbers(new type(weights.map((weight, i) => Math.round(weight / scales[i % outputs])))),
    scales: encodeNumbers(scales),
    bias: encodeNumbers(layer.bias.dataSync<"float32">()),
  };
}

function loadLayer({ outputs, ...stored }: StoredLayer, inputs: number): Layer {
  const count = inputs * outputs;
  const whole = decodeNumbers<Int8Array | Int16Array>(
    count > MOST_WIDE_WEIGHTS ? Int8Array : Int16Array,
    stored.weights,
    count,
  );
  const [scales, bias] = [stored.scales, stored.bias].map((text) => decodeNumbers(Float32Array, text, outputs));
  if (!scales.every(Number.isFinite) || !bias.every(Number.isFinite)) {
    throw new RangeError("the network has a weight that is not finite");
  }
  const weights = new Float32Array(whole);
  for (let i = 0; i < count; i++) weights[i] *= scales[i % outputs];
  return { weights: tf.tensor(weights, [inputs, outputs]), bias: tf.tensor(bias) };
}

/** Rounds a perceptron's weights for storage. */
export function storePerceptron({ linear, layers }: Perceptron): StoredPerceptron {
  return { ...(linear && { linear: storeLayer(linear) }), layers: layers.map(storeLayer) };
}

/** Loads a stored perceptron onto the active backend. It must map `inputs` numbers to `outputs`. */
export function loadPerceptron({ linear, layers }: StoredPerceptron, inputs: number, outputs: number): Perceptron {
  if ((linear?.outputs ?? inputs) !== outputs || (layers.at(-1)?.outputs ?? outputs) !== outputs) {
    throw new RangeError(`the network must map ${inputs} numbers to ${outputs}, but does not`);
  }
  return {
    linear: linear && loadLayer(linear, inputs),
    layers: layers.map((layer, depth) => loadLayer(layer, depth === 0 ? inputs : layers[depth - 1].outputs)),
  };
}
