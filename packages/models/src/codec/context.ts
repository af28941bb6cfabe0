import { decodeNumbers, encodeNumbers } from "@lwpir/infotheory/stored";
import * as z from "zod";
import { MAX_MAGNITUDE } from "./magnitudes.ts";
import { MAX_WIDTH } from "./perceptron.ts";

// The entropy model predicts each latent's mean and scale from the latents before it, through one hidden layer (as in
// Larochelle and Murray's NADE). The decoder must repeat it to the bit, so it runs on whole numbers, in these units.
// With at most 256 hidden units and 1,024 latents that feed them, no sum reaches 2^53.
const LATENT_ONE = 2 ** 16;
const WEIGHT_ONE = 2 ** 12;
const OUTPUT_ONE = WEIGHT_ONE * WEIGHT_ONE;
const LARGEST_INPUT = 16 * LATENT_ONE;

/** A scale s, in quantiser steps, has the level ⌊LEVELS_PER_NAT · ln s⌋. Each level has its own frequency table. */
export const LEVELS_PER_NAT = 8;

/** Validates a `StoredContext`. */
export const contextSchema = z
  .object({
    latents: z.int().min(1).max(MAX_WIDTH),
    hidden: z.int().min(0).max(256),
    steps: z.string(),
    weights: z.string(),
    biases: z.string(),
  })
  .refine(({ latents, hidden }) => hidden === 0 || latents <= 1024, "at most 1024 latents can feed hidden units");

/** The quantiser's steps and the entropy model's network, as whole numbers in JSON. */
export type StoredContext = z.infer<typeof contextSchema>;

/** The same as real numbers. Each matrix has a row for each latent and a column for each hidden unit. */
export interface Context {
  readonly steps: ArrayLike<number>;
  readonly hidden: { readonly weights: ArrayLike<number>; readonly bias: ArrayLike<number> };
  readonly mean: Context["hidden"];
  /** Gives the natural logarithm of a logistic distribution's scale. */
  readonly logScale: Context["hidden"];
}

/** A latent is predicted from this many hidden units, and feeds only the others, so none is predicted from itself. */
export function unitsBefore(latent: number, latents: number, hidden: number): number {
  return Math.ceil((latent * hidden) / Math.max(1, latents - 1));
}

/** Rounds a context to whole numbers, with each quantiser step `stretch` times as long. */
export function storeContext({ steps, hidden, mean, logScale }: Context, stretch: number): StoredContext {
  const fixed = (values: ArrayLike<number>, one: number, bits: number): number[] =>
    Array.from(values, (value) => Math.max(-(2 ** bits), Math.min(2 ** bits - 1, Math.round(value * one))));
  const stretched = fixed(steps, stretch * LATENT_ONE, 31).map((step) => Math.max(1, step));
  const inSteps = stretched.map((step, i) => logScale.bias[i] - Math.log(step / LATENT_ONE));
  return {
    latents: steps.length,
    hidden: hidden.bias.length,
    steps: encodeNumbers(Int32Array.from(stretched)),
    weights: encodeNumbers(
      Int16Array.from([hidden, mean, logScale].flatMap(({ weights }) => fixed(weights, WEIGHT_ONE, 15))),
    ),
    biases: encodeNumbers(
      Int32Array.from([hidden.bias, mean.bias, inSteps].flatMap((bias) => fixed(bias, OUTPUT_ONE, 31))),
    ),
  };
}

/** Goes through one file's latents in order, for both ends of the wire. */
export interface Quantizer {
  /** Rounds each latent to a whole number of steps from its predicted mean, and tells `emit` that and its level. */
  quantize(latents: Float32Array, emit: (steps: number, level: number) => void): void;
  /** Fills `latents` with the rounded values, asking `next` for each number of steps. */
  restore(latents: Float32Array, next: (level: number) => number): void;
}

// These two loops are most of the time spent encoding, and V8 runs them twice as fast at four units a turn.
// Sums of whole numbers are exact, so their order changes nothing.

/** The sum of the first `count` units, each times its weight from `row` on. */
function weigh(weights: Float64Array, row: number, units: Float64Array, count: number): number {
  let total = 0;
  let j = 0;
  for (; j + 3 < count; j += 4) {
    const at = row + j;
    total +=
      weights[at] * units[j] +
      weights[at + 1] * units[j + 1] +
      (weights[at + 2] * units[j + 2] + weights[at + 3] * units[j + 3]);
  }
  for (; j < count; j++) total += weights[row + j] * units[j];
  return total;
}

/** Adds `input`, times its weight, to each unit from `first` on. */
function feed(weights: Float64Array, row: number, units: Float64Array, first: number, input: number): void {
  let j = first;
  for (; j + 3 < units.length; j += 4) {
    const at = row + j;
    units[j] += weights[at] * input;
    units[j + 1] += weights[at + 1] * input;
    units[j + 2] += weights[at + 2] * input;
    units[j + 3] += weights[at + 3] * input;
  }
  for (; j < units.length; j++) units[j] += weights[row + j] * input;
}

/** The quantiser of a stored context. */
export function quantizerOf({ latents, hidden, ...stored }: StoredContext): Quantizer {
  const size = latents * hidden;
  const steps = decodeNumbers(Int32Array, stored.steps, latents);
  const weights = new Float64Array(decodeNumbers(Int16Array, stored.weights, 3 * size));
  const biases = decodeNumbers(Int32Array, stored.biases, hidden + 2 * latents);
  const [toHidden, toMean, toScale] = [0, 1, 2].map((i) => weights.subarray(i * size, (i + 1) * size));
  const units = new Float64Array(hidden);

  function walk(choose: (latent: number, mean: number, level: number) => number): void {
    for (let j = 0; j < hidden; j++) units[j] = biases[j] * (LATENT_ONE / WEIGHT_ONE);
    for (let i = 0, ready = 0; i < latents; i++) {
      // A unit holds its running sum until its last input is in, and its activation from then on.
      for (const end = unitsBefore(i, latents, hidden); ready < end; ready++) {
        units[ready] = Math.max(0, Math.floor(units[ready] / LATENT_ONE));
      }
      const row = i * hidden;
      const mean = biases[hidden + i] + weigh(toMean, row, units, ready);
      const logScale = biases[hidden + latents + i] + weigh(toScale, row, units, ready);
      const level = Math.floor(logScale / (OUTPUT_ONE / LEVELS_PER_NAT));
      const value = choose(i, Math.floor(mean / (OUTPUT_ONE / LATENT_ONE)), level);
      const input = Math.max(-LARGEST_INPUT, Math.min(LARGEST_INPUT, value));
      feed(toHidden, row, units, ready, input);
    }
  }

  return {
    quantize: (values, emit) =>
      walk((i, mean, level) => {
        const count = Math.round((values[i] * LATENT_ONE - mean) / steps[i]);
        if (!(Math.abs(count) <= MAX_MAGNITUDE)) {
          throw new RangeError("a file holds numbers far larger than any that the codec was designed on");
        }
        emit(count, level);
        return mean + count * steps[i];
      }),
    restore: (values, next) =>
      walk((i, mean, level) => {
        const value = mean + next(level) * steps[i];
        values[i] = value / LATENT_ONE;
        return value;
      }),
  };
}
