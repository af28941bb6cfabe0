import type { Shape, Symbols } from "@lwpir/retrieval/codec";
import sharp, { type Sharp } from "sharp";

/** The shape of raw pixels. */
export type ImageShape = Extract<Shape, { kind: "image" }>;

/** Opens a picture file, by path or contents, turned as its camera meant. */
export function openPicture(file: string | Symbols): Sharp {
  return sharp(file, { autoOrient: true });
}

/** Opens one file of a database of images or photographs. */
export function openFile(shape: Shape, file: Symbols): Sharp {
  if (shape.kind !== "image") return openPicture(file);
  const { width, height, channels } = shape;
  return sharp(file, { raw: { width, height, channels: channels as 1 } }).toColourspace(channels < 3 ? "b-w" : "srgb");
}

/** Where each channel of an image stands among red, green, blue and alpha, for 1 to 4 channels. */
const CHANNELS = [[1], [1, 3], [0, 1, 2], [0, 1, 2, 3]];

/** A picture's pixels as 8-bit red, green, blue and alpha, whatever its own format. */
export async function rgbaOf(picture: Sharp): Promise<{ rgba: Uint8Array; width: number; height: number }> {
  const { data, info } = await picture.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { rgba: data, width: info.width, height: info.height };
}

/** RGBA pixels with only the channels that an image of `channels` channels has. */
export function keepChannels(rgba: Uint8Array, channels: number): Uint8Array {
  const kept = CHANNELS[channels - 1];
  const pixels = new Uint8Array((rgba.length / 4) * channels);
  for (let from = 0, to = 0; from < rgba.length; from += 4)
    for (const channel of kept) pixels[to++] = rgba[from + channel];
  return pixels;
}
