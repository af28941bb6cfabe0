import { range, sum } from "@lwpir/infotheory";
import type { Symbols } from "@lwpir/retrieval/codec";
import sharp, { type WebpOptions } from "sharp";

/** The peer: each bucket of grey images as one WebP strip, so that they share a header. */
export function encodeStrips(strips: readonly Uint8Array[], width: number, options: WebpOptions): Promise<Buffer[]> {
  const encode = (strip: Uint8Array): Promise<Buffer> =>
    sharp(strip, { raw: { width, height: strip.length / width, channels: 1 } })
      .webp(options)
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

/** WebP at its highest effort, and the lowest quality that stays within a mean squared error. sharp stops at 1. */
export async function webpWithin(
  strips: readonly Uint8Array[],
  width: number,
  limit: number,
): Promise<{ quality: number; bytes: number; distortion: number }> {
  for (let quality = 1; ; quality++) {
    const files = await encodeStrips(strips, width, { quality, effort: 6 });
    const decoded = await Promise.all(files.map((file) => sharp(file).extractChannel(1).raw().toBuffer()));
    const distortion = sum(strips.map((strip, i) => squaredError(strip, decoded[i]) / strip.length)) / strips.length;
    if (distortion <= limit || quality === 100)
      return { quality, bytes: sum(files.map(({ length }) => length)), distortion };
  }
}
