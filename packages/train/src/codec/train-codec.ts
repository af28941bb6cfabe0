import { seededRandom } from "@lwpir/infotheory";
import { loadBackend, tf } from "@lwpir/models";
import { freeze, MAX_WIDTH, networkCodec, type Autoencoder } from "@lwpir/models/codec";
import {
  bestTrial,
  describeShape,
  filesOf,
  measureCodec,
  meets,
  symbolCount,
  symbolScale,
  tune,
  type CodecSpec,
  type Shape,
  type Split,
  type Symbols,
  type Target,
  type Trial,
} from "@lwpir/retrieval/codec";
import type { ProgressListener } from "../game/game.ts";
import { deepCodec } from "./deep.ts";
import { fit } from "./fit.ts";
import { directCodec, principalCodec, usefulComponents } from "./linear.ts";
import { bitsAt, spectrumOf, waterLevel, type FileBudget, type Spectrum } from "./spectrum.ts";
import { tidied } from "./tidied.ts";

/** Below this many training files, a deep network only memorises them. */
const FEWEST_FOR_DEEP = 200;

/** The frequency tables are fitted to at most this many files. */
const TABLE_FILES = 4000;

/** Options of `trainCodec`. */
export interface CodecOptions {
  /** The mean number of files in an answer. */
  readonly bucket: number;
  readonly target: Target;
  readonly seed?: number;
  /** Training steps, or 0 for no deep transform. By default they follow from the number of files, the network's size and the backend. */
  readonly steps?: number;
  readonly onProgress?: ProgressListener;
}

/** How many latents the deep codec gets. */
function deepLatents(shape: Shape, spectrum: Spectrum, level: number, budget: FileBudget): number {
  const flat = Math.min(usefulComponents(spectrum, level), 1024, Math.floor(2 ** 20 / spectrum.offsets.length));
  // Where a deep codec wins, files lie near a curved surface, which takes far fewer latents than the subspace around it.
  const curved = "bits" in budget ? 0.7 * budget.bits : bitsAt(spectrum.variances, level) / 4;
  return Math.min(flat, Math.max(shape.kind === "vector" ? 64 : 24, Math.round(curved)));
}

/**
 * Learns a network codec for images, vectors or bits. It tries a deep transform, a linear one and none, tunes each
 * one's quantiser to the target on the validation files, in real bytes, and returns the best. If none meets the target,
 * it returns the nearest. The same seed and backend give the same codec.
 */
export async function trainCodec(
  split: Split,
  { bucket, target, seed = 0, ...options }: CodecOptions,
): Promise<CodecSpec> {
  const { shape } = split.train;
  const length = symbolCount(shape) ?? Infinity;
  if (length > MAX_WIDTH) {
    throw new RangeError(`the data holds ${describeShape(shape)}, but a network takes at most ${MAX_WIDTH} symbols`);
  }
  await loadBackend();
  const [train, validation] = [split.train, split.validation].map(filesOf);
  // Components look better than they are on the files that they came from, so others are kept to fit the tables.
  const unseen = Math.min(TABLE_FILES, Math.ceil(train.length / 4));
  const spectrum = spectrumOf(train.slice(unseen));
  const unit = length * (symbolScale(shape) / spectrum.scale) ** 2;
  const budget: FileBudget =
    "rate" in target ? { bits: (target.rate * length) / bucket } : { error: target.distortion * unit };
  const level = waterLevel(spectrum.variances, budget);

  /** Tries quantiser steps from `reach` times the codec's own down to 1/`reach` times. */
  function tuned(build: () => Autoencoder, files: readonly Symbols[], reach: number): Promise<Trial[]> {
    const stretched = tidied(() => freeze(build(), files));
    // Only a rate depends on how answers are padded, and large ones decode faster.
    const size = "rate" in target ? Math.floor(bucket) : Math.max(100, Math.floor(bucket));
    async function trial(fineness: number): Promise<Trial> {
      const codec = stretched(reach ** (1 - 2 * fineness));
      const opened = networkCodec(codec, shape);
      const measurement = await measureCodec(opened, shape, validation, size).finally(opened.dispose);
      return { codec, measurement: { ...measurement, rate: (measurement.bitsPerFile * bucket) / length } };
    }
    return tune(trial, target, 10);
  }

  const tableFiles = train.slice(0, unseen);
  const trials = await tuned(() => principalCodec(spectrum, level), tableFiles, 8);
  const best = (): Trial => bestTrial(trials, target);
  if (train.length < 4 * length || !meets(best().measurement, target)) {
    trials.push(...(await tuned(() => directCodec(spectrum, level), tableFiles, 30)));
  }
  if (train.length < FEWEST_FOR_DEEP || options.steps === 0) return best().codec;

  const random = seededRandom(seed);
  const deep = deepCodec(shape, spectrum, deepLatents(shape, spectrum, level, budget), level, random);
  try {
    // At the water level, a Gaussian's error is worth 1 / (2 ln 2 · level) bits. Structure makes it cheaper.
    await fit(deep, { train, validation, budget, price: 0.5 / level, random, ...options });
    trials.push(...(await tuned(deep.snapshot, train.slice(0, TABLE_FILES), 4)));
    return best().codec;
  } finally {
    tf.dispose([...deep.variables]);
  }
}
