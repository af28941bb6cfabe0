import {
  filesOf,
  measureCodec,
  packFiles,
  symbolCount,
  tune,
  unpackFiles,
  validate,
  type Codec,
  type CodecSpec,
  type Database,
  type Shape,
  type Symbols,
  type Target,
  type Trial,
} from "@lwpir/retrieval/codec";
import * as z from "zod";
import { keepChannels, openFile, openPicture, rgbaOf } from "./pixels.ts";

const encoderSchema = z.object({ quality: z.int().min(1).max(100) }).optional();

/**
 * The codec named "photo": each file as a WebP picture, without its metadata. Photographs come back as WebP files, and
 * images as raw pixels.
 */
export function photoCodec(spec: CodecSpec, shape: Shape): Codec {
  const encoder = validate(encoderSchema, spec.encoder, "the encoder");

  // Every picture of a bucket is decoded, so that a bad one fails all who ask for the bucket, and singles out nobody.
  async function decodeOne(webp: Uint8Array): Promise<Symbols> {
    const isWebp = /^RIFF.{4}WEBP/s.test(String.fromCharCode(...webp.subarray(0, 12)));
    const picture = isWebp ? await rgbaOf(openPicture(webp)).catch(() => undefined) : undefined;
    const fits =
      picture && (shape.kind !== "image" || (picture.width === shape.width && picture.height === shape.height));
    if (!fits) throw new RangeError("the answer is corrupt: it holds something other than the expected WebP pictures");
    return shape.kind === "image" ? keepChannels(picture.rgba, shape.channels) : webp;
  }

  return {
    async encode(buckets) {
      if (!encoder) throw new Error("this is a client's half of the codec, which cannot encode");
      const encodeOne = (file: Symbols): Promise<Buffer> => openFile(shape, file).webp(encoder).toBuffer();
      const answers = await Promise.all(buckets.map(({ files }) => Promise.all(files.map(encodeOne)).then(packFiles)));
      return answers.map((bytes) => ({ bytes, bits: 8 * bytes.length }));
    },
    decode: (bytes, indices) => Promise.all(unpackFiles(bytes, indices).map(decodeOne)),
    pixels: symbolCount(shape)
      ? undefined
      : (file) => openPicture(file).flatten().toColourspace("srgb").raw().toBuffer(),
  };
}

/** Searches WebP's quality for a target, on `sample` in buckets of about `bucket` files. Returns every trial. */
export function tunePhotoCodec(
  sample: Database,
  bucket: number,
  target: Target,
  onProgress?: (fraction: number) => void,
): Promise<Trial[]> {
  const [files, rounds] = [filesOf(sample), 7];
  let done = 0;
  async function trial(fineness: number): Promise<Trial> {
    const codec = { name: "photo", encoder: { quality: Math.round(0.5 + 100 * fineness) } };
    // Pictures are coded one by one, so the rate of a bucket is a multiple of a lone picture's.
    const measurement = await measureCodec(photoCodec(codec, sample.shape), sample.shape, files, 1);
    onProgress?.(++done / rounds);
    return { codec, measurement: { ...measurement, rate: measurement.rate * bucket } };
  }
  return tune(trial, target, rounds);
}
