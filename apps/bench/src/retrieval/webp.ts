import { range, sum } from "@lwpir/infotheory";
import type { Symbols } from "@lwpir/retrieval/codec";
import sharp from "sharp";

/** The peer: each bucket of grey images as one WebP strip, so that they share a header. */
export function encodeStrips(strips: readonly Uint8Array[], width: number, quality: number): Promise<Buffer[]> {
  const encode = (strip: Uint8Array): Promise<Buffer> =>
    sharp(strip, { raw: { width, height: strip.length / width, channels: 1 } })
      .webp({ quality })
      .toBuffer();
  return Promise.all(strips.map(encode));
}

/** Buckets of `size` images, one above another. */
export function stripsOf(images: readonly Symbols[], size: number): Uint8Array[] {
  return range(images.length / size).map((i) => Buffer.concat(images.slice(i * size, (i + 1) * size) as Uint8Array[]));
}

/** Squared error summed over two arrays of pixels, on a scale of 0 to 1. */
export function squaredError(a: Symbols, b: Symbols): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += ((a[i] - b[i]) / 255) ** 2;
  return total;
}

/** WebP at the lowest quality that stays within a mean squared error. */
export async function webpWithin(
  strips: readonly Uint8Array[],
  width: number,
  limit: number,
): Promise<{ quality: number; bytes: number; distortion: number }> {
  for (let quality = 1; ; quality++) {
    const files = await encodeStrips(strips, width, quality);
    const decoded = await Promise.all(files.map((file) => sharp(file).extractChannel(1).raw().toBuffer()));
    const distortion = sum(strips.map((strip, i) => squaredError(strip, decoded[i]) / strip.length)) / strips.length;
    if (distortion <= limit || quality === 100)
      return { quality, bytes: sum(files.map(({ length }) => length)), distortion };
  }
}
