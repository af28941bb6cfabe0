import { range } from "@lwpir/infotheory";
import { tf } from "@lwpir/models";
import { UNIT_LOG_SCALE, type Autoencoder, type Layer } from "@lwpir/models/codec";
import type { Spectrum } from "./spectrum.ts";

/** The most weights in a decoder, which keeps the client's download under 4 MB. */
export const MAX_DECODER_WEIGHTS = 2.4e6;

/** The step of a uniform quantiser whose error has variance `level`. */
export const stepAt = (level: number): number => Math.sqrt(12 * level);

/** How many principal components could be worth any bits at a water level. */
export function usefulComponents({ variances }: Spectrum, level: number): number {
  return Math.max(1, variances.filter((variance) => variance > level / 2).length);
}

/** The maps to and from the first `count` principal components, which are scaled to variance 1. */
export function principalMaps({ variances, directions }: Spectrum, count: number): { to: Layer; from: Layer } {
  const basis = tf.tensor(directions.slice(0, count));
  const deviations = tf.tensor(variances.slice(0, count).map(Math.sqrt), [count, 1]);
  return {
    to: { weights: tf.transpose(tf.div(basis, deviations)), bias: tf.zeros([count]) },
    from: { weights: tf.mul(basis, deviations), bias: tf.zeros([directions[0].length]) },
  };
}

/** An entropy model with no hidden units: each latent is coded alone. */
function independent(steps: readonly number[], logScale: number): Autoencoder["context"] {
  const constant = (value: number): Autoencoder["context"]["mean"] => ({ weights: [], bias: steps.map(() => value) });
  return { steps, hidden: { weights: [], bias: [] }, mean: constant(0), logScale: constant(logScale) };
}

/** The Karhunen-Loève transform codec. It needs no training, and is hard to beat on few or on Gaussian files. */
export function principalCodec(spectrum: Spectrum, level: number): Autoencoder {
  const { offsets, scale, variances } = spectrum;
  const count = Math.min(usefulComponents(spectrum, level / 2), Math.floor(MAX_DECODER_WEIGHTS / offsets.length));
  const { to, from } = principalMaps(spectrum, count);
  const steps = range(count).map((i) => stepAt(level / variances[i]));
  const [analysis, synthesis] = [to, from].map((linear) => ({ linear, layers: [] }));
  return { offsets, scale, squash: false, analysis, synthesis, context: independent(steps, UNIT_LOG_SCALE) };
}

/** Rounds each symbol as it is, which reaches distortions too low for any transform learned from the files at hand. */
export function directCodec({ offsets, scale }: Spectrum, level: number): Autoencoder {
  const steps = Array.from(offsets, () => stepAt(level));
  const identity = { layers: [] };
  return { offsets, scale, squash: false, analysis: identity, synthesis: identity, context: independent(steps, -1) };
}
