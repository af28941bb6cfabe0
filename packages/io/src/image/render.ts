import type { Shape, Symbols } from "@lwpir/retrieval/codec";
import sharp from "sharp";
import { openFile } from "./pixels.ts";

/** One image or photograph as a file of `format`, such as "png", with as little further loss as that allows. */
export async function encodePicture(shape: Shape, file: Symbols, format: string): Promise<Uint8Array> {
  if (shape.kind === "photo" && format === "webp") return file as Uint8Array;
  const options = format === "png" ? {} : { lossless: true, quality: 95, compression: "deflate" as const };
  return openFile(shape, file)
    .toFormat(format as "png", options)
    .toBuffer();
}

/** A PNG of pairs of pictures: each original, with its reconstruction on its right. */
export async function contactSheet(shape: Shape, pairs: readonly (readonly [Symbols, Symbols])[]): Promise<Uint8Array> {
  const small = shape.kind === "image" && Math.max(shape.width, shape.height) <= 64;
  const [side, across, kernel] = small ? ([84, 6, "nearest"] as const) : ([256, 3, "lanczos3"] as const);
  const background = "white";
  const tile = (file: Symbols): Promise<Buffer> =>
    openFile(shape, file)
      .resize(side, side, { fit: "contain", kernel, background })
      .toColourspace("srgb")
      .png()
      .toBuffer();
  const join = (tiles: Buffer[], across: number, shim: number): Promise<Buffer> =>
    (tiles.length > 1 ? sharp(tiles, { join: { across, shim, background } }) : sharp(tiles[0])).png().toBuffer();
  const joined = await Promise.all(pairs.map(async (pair) => join(await Promise.all(pair.map(tile)), 2, 2)));
  return join(joined, Math.min(across, joined.length), 14);
}
