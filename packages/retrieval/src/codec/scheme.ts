import { integerWeights } from "@lwpir/infotheory";
import * as z from "zod";
import type { CodecSpec } from "./codec.ts";
import { MAX_FILES, shapeSchema, type Shape } from "./database.ts";

/** Slack for rounding error when a leakage is compared with its limit. */
export const LEAKAGE_TOLERANCE = 1e-9;

/** The most parts, and the most codecs, in one scheme. */
export const MAX_PARTS = 16;

const amount = z.number().min(0);

/** Validates a count of files. */
export const fileCountSchema = z.int().min(1).max(MAX_FILES);

/** Validates a `CodecSpec`, but for the halves that only its codec knows. */
export const codecSpecSchema = z.object({
  name: z.string().regex(/^[\w-]{1,40}$/),
  decoder: z.unknown().optional(),
  encoder: z.unknown().optional(),
});

/** Validates the fields that a scheme's part shares with its layout over a database. */
export const shareSchema = z.object({
  /** The part is drawn with a chance proportional to this. */
  weight: z
    .int()
    .min(1)
    .max(2 ** 32),
  /** Index of its codec. */
  codec: z.int().min(0),
});

const measurementSchema = z.object({
  /** Downloaded bits per symbol of one file. */
  rate: amount,
  /** Mean error per symbol of the wanted file: Hamming for bits, squared for numbers and for pixels in [0, 1]. */
  distortion: amount,
  /** How that error varies from file to file. */
  spread: z.object({ standardDeviation: amount, standardError: amount, percentile95: amount, worst: amount }),
  /** Mean bits for each file in the answer. */
  bitsPerFile: amount,
  /** Mean bytes in the body of an answer. */
  answerBytes: amount,
  /** Bytes of the answers that together hold every file once. */
  allAnswersBytes: amount,
  /** How many files were measured. */
  files: z.int().min(1),
});

/** What encoding and decoding a database cost and lost, with files wanted as the prior says. */
export type Measurement = z.infer<typeof measurementSchema>;

const reportSchema = measurementSchema.extend({
  leakage: z.object({ guess: amount, worstGuess: amount, mutualInformation: amount, maximal: amount }),
  /** How `rate` is counted: coded bits before padding, or the bytes of the answer's body. */
  counting: z.enum(["bits", "bytes"]),
  /** Bytes that a client downloads once: the manifest, the catalog and the decoder. */
  setupBytes: amount,
  /** Bytes of the decoder alone. */
  decoderBytes: amount,
  /** Bytes of the whole database, deflated without loss. */
  originalBytes: amount,
});

/** Every reported figure of a codec scheme on one database. */
export type CodecReport = z.infer<typeof reportSchema>;

/** Validates a `CodecScheme`. */
export const codecSchemeSchema = z
  .object({
    kind: z.literal("codec"),
    shape: shapeSchema,
    /** The limit on the server's chance of guessing the file: after every query, or only on `average`. */
    budget: z.object({ leakage: z.number().gt(0).max(1), average: z.boolean() }),
    /** The number of files, if the scheme is made for just one. */
    files: fileCountSchema.optional(),
    /** The source that it was designed for, such as "bernoulli:0.5". */
    source: z.string().max(100).optional(),
    counting: reportSchema.shape.counting,
    codecs: z.array(codecSpecSchema).min(1).max(MAX_PARTS),
    /** A query draws a part, then a bucket of about `size` files that holds the wanted one. */
    parts: z
      .array(shareSchema.extend({ size: fileCountSchema }))
      .min(1)
      .max(MAX_PARTS),
    /** The figures on the files that its design held out. */
    heldOut: reportSchema.optional(),
  })
  .refine(({ parts, codecs }) => parts.every(({ codec }) => codec < codecs.length), "a part names a missing codec")
  .refine(
    ({ parts, budget }) => budget.average || parts.every(({ size }) => size === parts[0].size),
    "only an averaged budget can mix sizes",
  );

/** A retrieval scheme that hides the wanted file in a bucket, which the server compresses. Plain JSON. */
export type CodecScheme = z.infer<typeof codecSchemeSchema>;

/** The fewest equally likely files among which a guess is right with a chance of at most `leakage`. */
export function bucketSize(leakage: number): number {
  if (!(leakage >= 1 / MAX_FILES && leakage <= 1)) {
    throw new RangeError(`leakage is ${leakage}, but must be from ${1 / MAX_FILES} to 1`);
  }
  return Math.ceil(1 / (leakage * (1 + LEAKAGE_TOLERANCE / 2)));
}

/** The scheme that meets a budget with one codec. Under an averaged budget, it mixes the two sizes around 1/leakage. */
export function schemeOf(codec: CodecSpec, shape: Shape, leakage: number, { average = false } = {}): CodecScheme {
  const size = bucketSize(leakage);
  const smallerShare = average ? Math.max(0, (leakage * size - 1) * (size - 1)) : 0;
  const weights = integerWeights([1 - smallerShare, smallerShare], 2 ** 31);
  const parts = weights.map((weight, i) => ({ weight, size: size - i, codec: 0 })).filter(({ weight }) => weight > 0);
  return { kind: "codec", shape, budget: { leakage, average }, counting: "bytes", codecs: [codec], parts };
}
