import * as z from "zod";

/** The most files in one database. */
export const MAX_FILES = 10_000_000;

const length = z
  .int()
  .min(1)
  .max(2 ** 24);
const side = z.int().min(1).max(4096);

/** Validates a `Shape`. */
export const shapeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("bits"), length }),
  z.object({ kind: z.literal("vector"), length }),
  z.object({ kind: z.literal("image"), width: side, height: side, channels: z.int().min(1).max(4) }),
  z.object({ kind: z.literal("photo") }),
  z.object({ kind: z.literal("bytes") }),
]);

/**
 * What every file of a database is: `bits` (0 or 1 in each element), a `vector` of numbers, an `image` (8-bit pixels,
 * row by row, channels interleaved), a `photo` (a JPEG, PNG or the like, of any size), or any `bytes`.
 */
export type Shape = z.infer<typeof shapeSchema>;

/** One file. Vectors are floats; every other shape is a `Uint8Array`. */
export type Symbols = Uint8Array | Float32Array | Float64Array;

/** Files of one shape, which are read when they are needed. */
export interface Database {
  readonly shape: Shape;
  readonly count: number;
  /** One key for each file. Without them, files go by their index. */
  readonly names?: readonly string[];
  file(index: number): Symbols;
}

/** A database of files that are already in memory. */
export function databaseOf(shape: Shape, files: readonly Symbols[], names?: readonly string[]): Database {
  return { shape, count: files.length, names, file: (index) => files[index] };
}

/** Every file of a database. */
export function filesOf({ count, file }: Database): Symbols[] {
  return Array.from({ length: count }, (_, index) => file(index));
}

/** The files at `indices`, as a database of their own. */
export function selectFiles({ shape, names, file }: Database, indices: readonly number[]): Database {
  return { shape, count: indices.length, names: names && indices.map((i) => names[i]), file: (i) => file(indices[i]) };
}

/** Symbols in each file, or undefined for the shapes whose files differ in length. */
export function symbolCount(shape: Shape): number | undefined {
  if (shape.kind === "image") return shape.width * shape.height * shape.channels;
  return "length" in shape ? shape.length : undefined;
}

/** What a symbol is divided by before errors are measured: pixels count from 0 to 1. */
export function symbolScale({ kind }: Shape): number {
  return kind === "image" || kind === "photo" ? 255 : 1;
}

/** A shape in words, such as "28×28 grey images". Two shapes are the same exactly when these are. */
export function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case "bits":
      return `files of ${shape.length} bits`;
    case "vector":
      return `vectors of ${shape.length} numbers`;
    case "image":
      return `${shape.width}×${shape.height} ${["grey", "grey and alpha", "RGB", "RGBA"][shape.channels - 1]} images`;
    case "photo":
      return "photographs";
    case "bytes":
      return "files of any kind";
  }
}

/** Throws unless `name` is a relative path that stays inside its folder and is safe to print. */
export function checkName(name: string): void {
  if (name === "" || /^[/\\]|(^|[/\\])\.\.([/\\]|$)|\p{Cc}/u.test(name)) {
    throw new RangeError(
      `${JSON.stringify(name)} is not a valid name: it must not be empty, start with /, or hold ../ or a control character`,
    );
  }
}

/** The index of each name. Names are compared in Unicode's composed form, and must be valid and distinct. */
export function indexNames(names: readonly string[]): Map<string, number> {
  const indices = new Map<string, number>();
  names.forEach((name, index) => {
    checkName(name);
    if (indices.set(name.normalize(), index).size <= index) {
      throw new RangeError(`two files are named ${JSON.stringify(name)}`);
    }
  });
  return indices;
}
