import { standardNormal, type Random } from "@lwpir/infotheory";
import type { Layer } from "@lwpir/infotheory/mechanism";
import { tf, type Tf } from "../tf.ts";

/** A stack of dense layers, each a weight matrix and a bias. */
export type Dense<T extends Tf.Tensor = Tf.Tensor> = readonly (readonly [weights: T, bias: T])[];

/** A variable of independent normal numbers. They are drawn here so that a seed means the same on every backend. */
function normalVariable(shape: number[], deviation: number, random: Random): Tf.Variable {
  const values = Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => deviation * standardNormal(random));
  return tf.tidy(() => tf.variable(tf.tensor(values, shape)));
}

/** Trainable layers of the given widths, inputs first. The last starts at zero, so the network starts out neutral. */
export function denseNetwork(widths: readonly number[], random: Random): Dense<Tf.Variable> {
  return widths.slice(1).map((outputs, i) => {
    const deviation = i === widths.length - 2 ? 0 : Math.sqrt(2 / widths[i]);
    return [normalVariable([widths[i], outputs], deviation, random), normalVariable([outputs], 0, random)];
  });
}

/** The network's raw outputs for a batch of rows, with ReLU between its layers. */
export function runDense(network: Dense, inputs: Tf.Tensor): Tf.Tensor {
  return network.reduce((x, [weights, bias], i) => tf.add(tf.matMul(i === 0 ? x : tf.relu(x), weights), bias), inputs);
}

/** The network as plain data. Nine digits bring a float32 back exactly. */
export function saveDense(network: Dense): Layer[] {
  const numbers = (tensor: Tf.Tensor): number[] => Array.from(tensor.dataSync(), (x) => Number(x.toPrecision(9)));
  return network.map(([weights, bias]) => ({ weights: numbers(weights), bias: numbers(bias) }));
}

/** The tensors of saved layers, which must lead from `inputs` numbers to `outputs`. */
export function loadDense(layers: readonly Layer[], inputs: number, outputs: number): Dense {
  const widths = [inputs, ...layers.map(({ bias }) => bias.length)];
  if (widths.at(-1) !== outputs || layers.some(({ weights }, i) => weights.length !== widths[i] * widths[i + 1])) {
    throw new RangeError("the mechanism is damaged: its layers do not fit its features");
  }
  return layers.map(({ weights, bias }, i) => [
    tf.tensor(Float32Array.from(weights), [widths[i], widths[i + 1]]),
    tf.tensor(Float32Array.from(bias)),
  ]);
}
