import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import replaceFile from "write-file-atomic";

/**
 * Writes a file, and its folder if need be, so that it appears whole or not at all: a failure or an interrupt leaves
 * what was there before. Chunks are written as they come, in constant memory.
 */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new Error(`cannot write ${path}: it is a folder`);
  // A pipe or a device such as /dev/null must be written to, not replaced.
  if (existing && !existing.isFile()) return writeFile(path, data);
  await mkdir(dirname(path), { recursive: true });
  await replaceFile(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, data) });
}
