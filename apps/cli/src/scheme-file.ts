import { readFile, stat } from "node:fs/promises";
import { MAX_SCHEME_SIZE, parseScheme, type Scheme } from "@lwpir/retrieval/file";

/** Reads and validates a scheme file. Errors name the file. */
export async function readScheme(path: string): Promise<Scheme> {
  try {
    if ((await stat(path)).size > MAX_SCHEME_SIZE)
      throw new RangeError(`it is over the limit of ${MAX_SCHEME_SIZE} bytes`);
    return parseScheme(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}
