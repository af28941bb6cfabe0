import { readFile, stat } from "node:fs/promises";
import { MAX_STORED_LENGTH } from "@lwpir/infotheory/stored";
import { parseScheme, type Scheme } from "@lwpir/retrieval/file";

/** Reads and validates a scheme file. Errors name the file. */
export async function readScheme(path: string): Promise<Scheme> {
  try {
    if ((await stat(path)).size > MAX_STORED_LENGTH)
      throw new RangeError(`it is over the limit of ${MAX_STORED_LENGTH} bytes`);
    return parseScheme(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}
