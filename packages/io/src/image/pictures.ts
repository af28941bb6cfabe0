import { join } from "node:path";
import { range } from "@lwpir/infotheory";
import { databaseOf, type Database } from "@lwpir/retrieval/codec";
import { keepChannels, openPicture, rgbaOf, type ImageShape } from "./pixels.ts";

/** The most pixels in a picture that is read for a network. Larger ones are photographs. */
const MAX_IMAGE_PIXELS = 64 * 64;

const PICTURE = /\.(png|jpe?g|webp|tiff?|avif)$/i;

/** Runs `read` on each picture, several at a time. Errors name the file. */
async function readEach<T>(folder: string, names: readonly string[], read: (path: string) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const together = 32;
  for (let start = 0; start < names.length; start += together) {
    const batch = names.slice(start, start + together).map((name) =>
      read(join(folder, name)).catch((cause: Error) => {
        throw new Error(`cannot read ${join(folder, name)}: ${cause.message.split("\n")[0]}`, { cause });
      }),
    );
    results.push(...(await Promise.all(batch)));
  }
  return results;
}

/** Throws unless every name is a picture's. */
export function checkPictureNames(folder: string, names: readonly string[]): void {
  const other = names.find((name) => !PICTURE.test(name));
  if (other === undefined) return;
  throw new RangeError(
    `${join(folder, other)} is not a PNG, JPEG, WebP, TIFF or AVIF picture: move it out, or design with distortion 0, which takes any file`,
  );
}

/** Throws unless every picture has a header that can be read, and returns how many pixels each has. */
export function pixelCounts(folder: string, names: readonly string[]): Promise<number[]> {
  return readEach(folder, names, async (path) => {
    const { width, height } = await openPicture(path).metadata();
    return width * height;
  });
}

/** Whether most of a folder's pictures are too large for a network, going by an even sample of them. */
export async function arePhotos(folder: string, names: readonly string[]): Promise<boolean> {
  const stride = Math.ceil(names.length / 25);
  const counts = await pixelCounts(
    folder,
    names.filter((_, i) => i % stride === 0),
  );
  return 2 * counts.filter((count) => count > MAX_IMAGE_PIXELS).length > counts.length;
}

/**
 * Reads pictures of one size as raw pixels. They keep colour, or alpha, if any of them uses it or if `like` has it,
 * so it does not matter how each was saved.
 */
export async function readImages(folder: string, names: readonly string[], like?: ImageShape): Promise<Database> {
  const { width, height } = await rgbaOf(openPicture(join(folder, names[0]))).catch(() => ({ width: 0, height: 0 }));
  const pictures = await readEach(folder, names, async (path) => {
    const picture = await rgbaOf(openPicture(path));
    if (picture.width === width && picture.height === height) return picture.rgba;
    throw new RangeError(
      `images must all have one size, but it is ${picture.width}×${picture.height} and ${names[0]} is ${width}×${height}`,
    );
  });
  const starts = range(width * height).map((pixel) => 4 * pixel);
  const anyPixel = (test: (rgba: Uint8Array, at: number) => boolean): boolean =>
    pictures.some((rgba) => starts.some((at) => test(rgba, at)));
  const least = like?.channels ?? 1;
  const colour = least > 2 || anyPixel((rgba, at) => rgba[at] !== rgba[at + 1] || rgba[at] !== rgba[at + 2]);
  const alpha = least % 2 === 0 || anyPixel((rgba, at) => rgba[at + 3] < 255);
  const channels = (colour ? 3 : 1) + Number(alpha);
  const files = pictures.map((rgba) => keepChannels(rgba, channels));
  return databaseOf({ kind: "image", width, height, channels }, files, names);
}
