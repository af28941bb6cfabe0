import { bytesOf } from "@lwpir/infotheory/stored";
import { concatenate, MAX_ANSWER_BYTES, packFiles, readAtMost, unpackFiles } from "./bytes.ts";
import type { Codec } from "./codec.ts";
import { symbolCount, type Shape, type Symbols } from "./database.ts";

/** A file as stored: bits eight to a byte, numbers as doubles. */
function toBytes(shape: Shape, file: Symbols): Uint8Array {
  if (shape.kind === "vector") return bytesOf(new Float64Array(file));
  if (shape.kind !== "bits") return bytesOf(file);
  const bytes = new Uint8Array(Math.ceil(file.length / 8));
  for (let i = 0; i < file.length; i++) bytes[i >> 3] |= file[i] << (i & 7);
  return bytes;
}

function fromBytes(shape: Shape, bytes: Uint8Array): Symbols {
  if (shape.kind === "vector") return new Float64Array(bytes.slice().buffer);
  if (shape.kind !== "bits") return bytes;
  return new Uint8Array(shape.length).map((_, i) => (bytes[i >> 3] >> (i & 7)) & 1);
}

/** The codec named "lossless": a bucket's files, deflated together. It decodes anywhere, and encodes in Node. */
export function losslessCodec(shape: Shape): Codec {
  const symbols = symbolCount(shape);
  const fileBytes = symbols && toBytes(shape, new Uint8Array(symbols)).length;
  return {
    encode(buckets) {
      // Unlike an import, this leaves nothing for a browser's bundler to resolve.
      const { deflateRawSync } = process.getBuiltinModule("node:zlib");
      return buckets.map(({ files }) => {
        const stored = files.map((file) => toBytes(shape, file));
        // The copy lets go of zlib's 16 kB output buffer.
        const bytes = new Uint8Array(deflateRawSync(fileBytes ? concatenate(stored) : packFiles(stored)));
        return { bytes, bits: 8 * bytes.length };
      });
    },
    async decode(bytes, indices) {
      const expected = fileBytes ? fileBytes * indices.length : Infinity;
      const stream = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
      const stored = await readAtMost(stream, Math.min(expected, MAX_ANSWER_BYTES)).catch((cause: Error) => {
        throw new RangeError(`the answer is corrupt: ${cause.message || "it cannot be inflated"}`, { cause });
      });
      if (!fileBytes) return unpackFiles(stored, indices);
      if (stored.length < expected) throw new RangeError("the answer is cut off");
      return indices.map((_, i) => fromBytes(shape, stored.subarray(i * fileBytes, (i + 1) * fileBytes)));
    },
  };
}
