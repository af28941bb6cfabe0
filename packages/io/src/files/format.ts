import { extname } from "node:path";
import { describeShape, type Shape, type Symbols } from "@lwpir/retrieval/codec";
import { dump } from "npyjs";

const PICTURE_FORMATS = ["png", "jpg", "jpeg", "webp", "tif", "tiff", "avif"];

/** Numbers as an NPY file with these dimensions. */
export function encodeNpy(values: Symbols, dimensions: number[]): Uint8Array {
  return new Uint8Array(dump(values, dimensions));
}

/** Turns one file of a database into the contents of a file on disk. */
export type Formatter = (file: Symbols) => string | Uint8Array | Promise<Uint8Array>;

/**
 * How to save files of a shape at `path`, as its extension says: images and photographs as pictures; images and
 * numbers as NPY, JSON or one CSV row; and other files as they are. Throws at once if the extension does not suit.
 */
export async function formatterFor(path: string, shape: Shape): Promise<Formatter> {
  const format = extname(path).slice(1).toLowerCase();
  if (shape.kind === "bytes") return (file) => file as Uint8Array;
  const isPicture = shape.kind === "image" || shape.kind === "photo";
  if (isPicture && PICTURE_FORMATS.includes(format)) {
    const { encodePicture } = await import("../image/render.ts");
    return (file) => encodePicture(shape, file, format);
  }
  if (shape.kind !== "photo") {
    const dimensions =
      shape.kind === "image"
        ? [shape.height, shape.width, shape.channels].slice(0, shape.channels > 1 ? 3 : 2)
        : [shape.length];
    if (format === "npy") return (file) => encodeNpy(file, dimensions);
    if (format === "json") return (file) => `[${file.join()}]\n`;
    if (format === "csv" || (!isPicture && !PICTURE_FORMATS.includes(format))) return (file) => `${file.join()}\n`;
  }
  const suited = [...(isPicture ? PICTURE_FORMATS : []), ...(shape.kind === "photo" ? [] : ["csv", "json", "npy"])];
  throw new RangeError(
    `cannot save ${describeShape(shape)} as ${path}: its extension must be one of ${suited.join(", ")}`,
  );
}
