import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

const LONGEST_BYTE_ORDER_MARK = 3;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  Z_BUF_ERROR: "the compressed file is cut off",
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 or UTF-16 text; save it as "CSV UTF-8"',
};

/** What messages call the input at `path`. */
export function sourceName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** A failure to read `path`, with its cause in plain words. */
export function readError(path: string, cause: unknown): Error {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new Error(`cannot read ${sourceName(path)}: ${CAUSES[code] ?? message}`, { cause });
}

function openBytes(path: string): Readable {
  if (path === "-") return process.stdin;
  const file = createReadStream(path);
  // An error of either stream reaches whoever reads the last one.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
}

/** The text of a file, or of standard input for "-", in chunks. */
export async function* readText(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const decode = (bytes: Buffer, stream: boolean): string => {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true });
    const text = decoder.decode(bytes, { stream });
    if (text.includes("\0")) throw new Error('it holds NUL bytes, so it is not plain text; save it as "CSV UTF-8"');
    return text;
  };
  try {
    let held = Buffer.alloc(0);
    for await (const bytes of openBytes(path)) {
      held = Buffer.concat([held, bytes as Buffer]);
      if (!decoder && held.length < LONGEST_BYTE_ORDER_MARK) continue;
      yield decode(held, true);
      held = Buffer.alloc(0);
    }
    yield decode(held, false);
  } catch (cause) {
    throw readError(path, cause);
  }
}
