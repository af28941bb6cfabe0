import * as z from "zod";
import type { Codec, CodecSpec } from "../codec/codec.ts";
import { describeShape, type Shape } from "../codec/database.ts";
import { RangeDecoder, RangeEncoder } from "../codec/range-coder.ts";
import { validate } from "../codec/validate.ts";
import { codebookCoder, codebookSchema } from "./codebook.ts";
import type { Coder } from "./coder.ts";
import { convolutionalCoder, convolutionalSchema } from "./convolutional.ts";
import { fileTransform, transformSchema, type Transform } from "./transform.ts";
import { trellisCoder, trellisSchema } from "./trellis.ts";

/** The most symbols in all the files of one bucket. */
export const MAX_BUCKET_SYMBOLS = 2 ** 26;

const quantizerSchema = z.discriminatedUnion("name", [
  z.object({ name: z.literal("codebook"), code: codebookSchema }),
  z.object({ name: z.literal("convolutional"), code: convolutionalSchema }),
  z.object({ name: z.literal("trellis"), code: trellisSchema }),
]);

/** Any of the codes, as plain data. */
export type Quantizer = z.infer<typeof quantizerSchema>;

/** Runs a code on bare sequences. */
export function coderOf({ name, code }: Quantizer): Coder {
  if (name === "codebook") return codebookCoder(code);
  return name === "convolutional" ? convolutionalCoder(code) : trellisCoder(code);
}

/** A code and its transform as a scheme stores them. The encoder needs nothing that the decoder lacks. */
export function quantizerSpec({ name, code }: Quantizer, transform: Transform): CodecSpec {
  return { name, decoder: { code, transform } };
}

/** Opens a "codebook", "convolutional" or "trellis" codec, for files of bits or of numbers. */
export function openQuantizer({ name, decoder }: CodecSpec, shape: Shape): Codec {
  const what = `the ${name} codec`;
  const stored = validate(z.object({ code: z.unknown(), transform: transformSchema }), decoder, what);
  const coder = coderOf(validate(quantizerSchema, { name, code: stored.code }, what));
  if (shape.kind !== "bits" && shape.kind !== "vector") {
    throw new RangeError(`${what} takes bits or vectors, not ${describeShape(shape)}`);
  }
  const { length } = shape;
  const transform = fileTransform(stored.transform, length);

  function sequenceFor({ length: files }: readonly number[]): Float64Array {
    if (files * length > MAX_BUCKET_SYMBOLS) {
      throw new RangeError(`a bucket holds ${files * length} symbols, but the limit is ${MAX_BUCKET_SYMBOLS}`);
    }
    return new Float64Array(files * length);
  }
  const fileIn = (symbols: Float64Array, f: number): Float64Array => symbols.subarray(f * length, (f + 1) * length);

  return {
    encode: (buckets) =>
      buckets.map(({ files, indices }) => {
        const symbols = sequenceFor(indices);
        files.forEach((file, f) => transform.forward(file, indices[f], fileIn(symbols, f)));
        const encoder = new RangeEncoder();
        coder.write(encoder, symbols);
        return encoder.finish();
      }),
    decode(bytes, indices) {
      const symbols = sequenceFor(indices);
      coder.read(new RangeDecoder(bytes), symbols);
      return indices.map((index, f) => {
        const file = transform.inverse(fileIn(symbols, f), index);
        return shape.kind === "bits" ? new Uint8Array(length).map((_, i) => Number(file[i] > 0.5)) : file;
      });
    },
  };
}
