import { encodeNumbers } from "@lwpir/infotheory/stored";
import { countsOf, type CodecSpec, type Symbols } from "@lwpir/retrieval/codec";
import { LEVELS_PER_NAT, quantizerOf, storeContext, type Context, type StoredContext } from "./context.ts";
import { logisticTokens, tokenOf, TOKENS } from "./magnitudes.ts";
import { batchesOf, normalised, rowsOf, type NetworkDecoder, type Normalisation } from "./network-codec.ts";
import { forward, storePerceptron, type Perceptron } from "./perceptron.ts";

/** Levels are kept between these: from a latent that never leaves its mean, to one of about a million steps. */
const LEVELS = { lowest: -4 * LEVELS_PER_NAT, highest: 14 * LEVELS_PER_NAT };

/** A table starts from this many files' worth of the logistic distribution, so that rare levels are priced sanely. */
const PRIOR_COUNT = 50;

/** A transform codec with real-valued weights. */
export interface Autoencoder extends Normalisation {
  readonly analysis: Perceptron;
  readonly synthesis: Perceptron;
  /** Whether the synthesis ends in a sigmoid. */
  readonly squash: boolean;
  readonly context: Context;
}

/** Counts how far latents really fall from their predicted means, which no logistic curve gets quite right. */
function fitTables(context: StoredContext, latents: Float32Array[]): Pick<NetworkDecoder, "tables" | "lowestLevel"> {
  const seen = new Map<number, Float64Array>();
  const quantizer = quantizerOf(context);
  for (const row of latents) {
    quantizer.quantize(row, (steps, exactLevel) => {
      const level = Math.max(LEVELS.lowest, Math.min(LEVELS.highest, exactLevel));
      const counts = seen.get(level) ?? new Float64Array(TOKENS);
      counts[tokenOf(Math.abs(steps))]++;
      seen.set(level, counts);
    });
  }
  const lowestLevel = Math.min(...seen.keys());
  const tables = [];
  for (let level = lowestLevel; level <= Math.max(...seen.keys()); level++) {
    const expected = logisticTokens(Math.exp((level + 0.5) / LEVELS_PER_NAT));
    tables.push(countsOf(expected.map((p, token) => PRIOR_COUNT * p + (seen.get(level)?.[token] ?? 0))));
  }
  return { tables, lowestLevel };
}

/**
 * Freezes an autoencoder, which may then be disposed. The function returned gives the codec whose quantiser steps are
 * `stretch` times the autoencoder's, with frequency tables fitted to `files`.
 */
export function freeze(model: Autoencoder, files: readonly Symbols[]): (stretch: number) => CodecSpec {
  const { offsets, scale, squash } = model;
  const encoder = storePerceptron(model.analysis);
  const fixed = { offsets: encodeNumbers(offsets), scale, squash, synthesis: storePerceptron(model.synthesis) };
  const latents = batchesOf(files, offsets.length).flatMap((batch) =>
    rowsOf(() => forward(model.analysis, normalised(batch, model))),
  );
  return (stretch) => {
    const context = storeContext(model.context, stretch);
    const decoder: NetworkDecoder = { ...fixed, context, ...fitTables(context, latents) };
    return { name: "network", decoder, encoder };
  };
}
