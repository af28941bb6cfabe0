import { range, standardNormal, type Random } from "@lwpir/infotheory";
import { tf, type Tf } from "@lwpir/models";
import {
  entropyModel,
  forward,
  normalised,
  tensorsOf,
  type Autoencoder,
  type Layer,
  type Perceptron,
} from "@lwpir/models/codec";
import { symbolScale, type Shape, type Symbols } from "@lwpir/retrieval/codec";
import { tidied } from "./tidied.ts";
import { MAX_DECODER_WEIGHTS, principalMaps, stepAt } from "./linear.ts";
import type { Spectrum } from "./spectrum.ts";

/** A nonlinear transform codec while it is trained (Ballé et al. 2021). */
export interface DeepCodec {
  readonly variables: readonly Tf.Variable[];
  /** The weights that decay: those of the hidden layers. */
  readonly decaying: readonly Tf.Variable[];
  /** Mean bits, and mean squared error summed over a normalised file, with the latents rounded or made noisy. */
  costs(files: readonly Symbols[], round: boolean): { bits: Tf.Tensor; error: Tf.Tensor };
  /** The codec as it stands, which shares the variables. */
  snapshot(): Autoencoder;
}

/**
 * Dense networks beside linear maps, which start as the principal components. At equal training time, one wide layer
 * in and two out beat deeper and convolutional networks on 28×28 images, and dense layers suit vectors too.
 */
export function deepCodec(shape: Shape, spectrum: Spectrum, latents: number, level: number, random: Random): DeepCodec {
  const { offsets, scale, variances } = spectrum;
  const { length } = offsets;
  const squash = shape.kind !== "vector";
  const peak = symbolScale(shape);
  const width = Math.min(256, Math.max(48, 2 * length), Math.floor((MAX_DECODER_WEIGHTS / length - latents) / 3.5));

  const gaussian = (inputs: number, outputs: number, gain: number): Tf.Tensor =>
    tf.tensor(
      new Float32Array(inputs * outputs).map(() => (gain * standardNormal(random)) / Math.sqrt(inputs)),
      [inputs, outputs],
    );
  const trainable = ({ weights, bias }: Layer): Layer => ({ weights: tf.variable(weights), bias: tf.variable(bias) });
  function perceptron(linear: Layer, sizes: readonly number[]): Perceptron {
    const layers = sizes.slice(1).map((outputs, i) => ({
      weights: gaussian(sizes[i], outputs, i === sizes.length - 2 ? 0.02 : Math.SQRT2),
      bias: tf.zeros([outputs]),
    }));
    return { linear: trainable(linear), layers: layers.map(trainable) };
  }

  const { analysis, synthesis, entropy } = tidied(() => {
    const { to, from } = principalMaps(spectrum, latents);
    // A sigmoid has slope 1/4 in the middle, and should start at each symbol's mean.
    const logits = Array.from(offsets, (mean) => Math.log((mean / peak + 0.01) / (1.01 - mean / peak)));
    const out = squash ? { weights: tf.mul(from.weights, (4 * scale) / peak), bias: tf.tensor(logits) } : from;
    const steps = range(latents).map((i) => stepAt(level / variances[i]));
    return {
      analysis: perceptron(to, [length, 2 * width, latents]),
      synthesis: perceptron(out, [latents, width, 3 * width, length]),
      entropy: entropyModel(steps, gaussian(latents, Math.min(128, 8 * latents), 1)),
    };
  });

  const networks = [analysis, synthesis];
  const shifts = Float32Array.from(offsets, (offset) => offset / scale);
  return {
    variables: [...(networks.flatMap(tensorsOf) as Tf.Variable[]), ...entropy.variables],
    decaying: networks.flatMap(({ layers }) => layers.map(({ weights }) => weights as Tf.Variable)),
    costs(files, round) {
      const x = normalised(files, spectrum);
      const noise = new Float32Array(files.length * latents).map(() => random.uint32() / 2 ** 32 - 0.5);
      const { bits, received } = entropy.imitate(
        forward(analysis, x),
        tf.tensor(noise, [files.length, latents]),
        round,
      );
      const output = forward(synthesis, received);
      const [gain, difference] = squash
        ? [peak / scale, tf.sub(tf.sigmoid(output), tf.mul(tf.add(x, shifts), scale / peak))]
        : [1, tf.sub(output, x)];
      return {
        bits: tf.mean(bits),
        error: tf.mul(tf.sum(tf.sum(tf.square(difference), 1)), gain ** 2 / files.length),
      };
    },
    snapshot: () => ({ offsets, scale, squash, analysis, synthesis, context: entropy.context() }),
  };
}
