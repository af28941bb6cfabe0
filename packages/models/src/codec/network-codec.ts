import { decodeNumbers } from "@lwpir/infotheory/stored";
import {
  describeShape,
  frequencyTable,
  RangeDecoder,
  RangeEncoder,
  symbolCount,
  symbolScale,
  validate,
  type Codec,
  type CodecSpec,
  type FrequencyTable,
  type Shape,
  type Symbols,
} from "@lwpir/retrieval/codec";
import * as tf from "@tensorflow/tfjs-core";
import * as z from "zod";
import { contextSchema, quantizerOf } from "./context.ts";
import { readSigned, TOKENS, writeSigned } from "./magnitudes.ts";
import { forward, loadPerceptron, MAX_WIDTH, perceptronSchema, tensorsOf } from "./perceptron.ts";

/** The most symbols that go through a network at once. */
const BATCH_SYMBOLS = 2 ** 20;

const decoderSchema = z.object({
  /** Base64 of the `Normalisation`'s offsets, as doubles. */
  offsets: z.string(),
  scale: z.number().positive(),
  synthesis: perceptronSchema,
  /** Whether the synthesis ends in a sigmoid, which spans the range of a pixel or a bit. */
  squash: z.boolean(),
  context: contextSchema,
  /** The counts of the tokens at each level from `lowestLevel` up. Levels outside take the nearest table. */
  tables: z.array(z.array(z.int()).length(TOKENS)).min(1).max(512),
  lowestLevel: z.int(),
});

/** The client's half of a network codec. The server's half is the stored analysis network. */
export type NetworkDecoder = z.infer<typeof decoderSchema>;

/** Networks see (symbol − offset) / scale. */
export interface Normalisation {
  readonly offsets: Float64Array;
  readonly scale: number;
}

/** Files as the rows of a network's input. */
export function normalised(files: readonly Symbols[], { offsets, scale }: Normalisation): tf.Tensor {
  const { length } = offsets;
  const rows = new Float32Array(files.length * length);
  const gain = 1 / scale;
  files.forEach((file, row) => {
    for (let i = 0; i < length; i++) rows[row * length + i] = (file[i] - offsets[i]) * gain;
  });
  return tf.tensor(rows, [files.length, length]);
}

/** Splits `items` into batches that bound the memory of a pass over files of `length` symbols. */
export function batchesOf<T>(items: readonly T[], length: number): T[][] {
  const size = Math.min(4096, Math.ceil(BATCH_SYMBOLS / length));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** The rows of the matrix that `compute` makes, which leaves no tensor behind. */
export function rowsOf(compute: () => tf.Tensor): Float32Array[] {
  const matrix = tf.tidy(compute);
  const [values, [rows, width = 0]] = [matrix.dataSync<"float32">(), matrix.shape];
  matrix.dispose();
  return Array.from({ length: rows }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

/**
 * The codec named "network", on the active TensorFlow.js backend, in Node or a browser. An analysis network maps each
 * file to latents, which are rounded and entropy-coded, and a synthesis network maps them back. Call `dispose` to free
 * its weights.
 */
export function networkCodec(spec: CodecSpec, shape: Shape): Codec & { dispose(): void } {
  const length = symbolCount(shape) ?? Infinity;
  if (length > MAX_WIDTH) throw new RangeError(`the network codec cannot take ${describeShape(shape)}`);
  const { scale, squash, context, lowestLevel, ...stored } = validate(decoderSchema, spec.decoder, "the decoder");
  const offsets = decodeNumbers(Float64Array, stored.offsets, length);
  const quantizer = quantizerOf(context);
  const tables = stored.tables.map(frequencyTable);
  const tableAt = (level: number): FrequencyTable =>
    tables[Math.max(0, Math.min(tables.length - 1, level - lowestLevel))];
  const synthesis = loadPerceptron(stored.synthesis, context.latents, length);
  const encoder = validate(perceptronSchema.optional(), spec.encoder, "the encoder");
  const analysis = encoder && loadPerceptron(encoder, length, context.latents);
  const peak = symbolScale(shape);

  function fileOf(output: Float32Array): Symbols {
    const whole = shape.kind !== "vector";
    const file = whole ? new Uint8Array(length) : new Float64Array(length);
    for (let i = 0; i < length; i++) {
      const value = squash ? peak * output[i] : offsets[i] + scale * output[i];
      file[i] = whole ? Math.max(0, Math.min(peak, value)) + 0.5 : value;
    }
    return file;
  }

  return {
    encode(buckets) {
      if (!analysis) throw new Error("this is a client's half of the codec, which cannot encode");
      const all = buckets.flatMap(({ files }) => files);
      const latents = batchesOf(all, length).flatMap((files) =>
        rowsOf(() => forward(analysis, normalised(files, { offsets, scale }))),
      );
      let next = 0;
      return buckets.map(({ files }) => {
        const coder = new RangeEncoder();
        const write = (steps: number, level: number): void => writeSigned(coder, tableAt(level), steps);
        files.forEach(() => quantizer.quantize(latents[next++], write));
        return coder.finish();
      });
    },
    decode(bytes, indices) {
      const coder = new RangeDecoder(bytes);
      const read = (level: number): number => readSigned(coder, tableAt(level));
      const width = context.latents;
      return batchesOf(indices, length).flatMap(({ length: rows }) => {
        const latents = new Float32Array(rows * width);
        for (let row = 0; row < rows; row++) quantizer.restore(latents.subarray(row * width, (row + 1) * width), read);
        return rowsOf(() => {
          const output = forward(synthesis, tf.tensor(latents, [rows, width]));
          return squash ? tf.sigmoid(output) : output;
        }).map(fileOf);
      });
    },
    dispose: () => tf.dispose([synthesis, analysis ?? { layers: [] }].flatMap(tensorsOf)),
  };
}
