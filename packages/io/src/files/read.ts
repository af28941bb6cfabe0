import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Database, Shape } from "@lwpir/retrieval/codec";
import { readMatrix } from "../table/matrix.ts";
import { readError } from "../table/text.ts";
import { databaseOfArray, parseIdx, parseNpy, type NumericArray } from "./arrays.ts";
import { readFolder } from "./folder.ts";

/** The most bytes in an NPY or IDX file, once it is unpacked. */
const MAX_ARRAY_BYTES = 2 ** 31 - 1;

/** Options of `readDatabase`. */
export interface DatabaseOptions {
  /** Read the files as this shape where they can be. For a folder, `bytes` takes any files as they are. */
  readonly shape?: Shape;
  /** Split each row into files of this many symbols. */
  readonly length?: number;
  /** Leave out a table's rows that have an empty cell, which shifts the indices of the rest. By default they are refused. */
  readonly skipIncomplete?: boolean;
}

type Rows = NumericArray & { readonly skippedRows?: number };

async function readArray(path: string, parse: (bytes: Uint8Array) => NumericArray): Promise<Rows> {
  try {
    const stored = await readFile(path);
    const bytes = /\.gz$/i.test(path) ? gunzipSync(stored, { maxOutputLength: MAX_ARRAY_BYTES }) : stored;
    return parse(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (cause) {
    throw readError(path, cause);
  }
}

async function readRows(path: string, skipIncomplete: boolean): Promise<Rows> {
  const matrix = await readMatrix(path, { complete: !skipIncomplete });
  return { ...matrix, dimensions: [matrix.rows, matrix.columns] };
}

/**
 * Reads a database from a folder, whose files go by their paths; or from a CSV, NPY or IDX file, gzipped or not, whose
 * rows are the files. A file's name gives its format.
 */
export async function readDatabase(
  path: string,
  { shape, length, skipIncomplete = false }: DatabaseOptions = {},
): Promise<Database & { readonly skippedRows?: number }> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) {
    if (length) throw new RangeError(`${path} is a folder, whose files cannot be split to a length`);
    return readFolder(path, shape);
  }
  const name = basename(path).toLowerCase().replace(/\.gz$/, "");
  const parse = name.endsWith(".npy") ? parseNpy : /(idx\d?|ubyte)$/.test(name) ? parseIdx : undefined;
  const array = await (parse ? readArray(path, parse) : readRows(path, skipIncomplete));
  try {
    return { ...databaseOfArray(array, length ?? shape), skippedRows: array.skippedRows };
  } catch (cause) {
    throw readError(path, cause);
  }
}
