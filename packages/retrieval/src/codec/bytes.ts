/** The most bytes in one answer, before or after decompression. */
export const MAX_ANSWER_BYTES = 2 ** 30;

/** The chunks as one array. */
export function concatenate(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** Reads a stream to its end, or throws once it passes `limit` bytes. `onChunk` is told the size so far. */
export async function readAtMost(
  stream: ReadableStream<Uint8Array>,
  limit: number,
  onChunk?: (size: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; ; onChunk?.(size)) {
    const { done, value } = await reader.read();
    if (done) return concatenate(chunks);
    if ((size += value.length) > limit) {
      await reader.cancel();
      throw new RangeError(`it is longer than the limit of ${limit} bytes`);
    }
    chunks.push(value);
  }
}

/** Joins files of any lengths: first each length, 7 bits to a byte (LEB128), then their contents. */
export function packFiles(files: readonly Uint8Array[]): Uint8Array {
  const lengths: number[] = [];
  let total = 0;
  for (let { length } of files) {
    total += length;
    for (; length >= 128; length >>>= 7) lengths.push(128 | (length & 127));
    lengths.push(length);
  }
  if (total + lengths.length > MAX_ANSWER_BYTES) {
    throw new RangeError(`a bucket of ${files.length} files holds ${total} bytes, but the limit is 1 GiB`);
  }
  return concatenate([Uint8Array.from(lengths), ...files]);
}

/** Undoes `packFiles`, for one file to each of `indices`. This is all that decoding photographs takes. */
export function unpackFiles(bytes: Uint8Array, indices: readonly number[]): Uint8Array[] {
  let at = 0;
  const lengths = indices.map(() => {
    let length = 0;
    for (let unit = 1, more = true; more; unit *= 128) {
      more = bytes[at] >= 128;
      length += (bytes[at++] & 127) * unit;
    }
    return length;
  });
  const files = lengths.map((length) => bytes.subarray(at, (at += length)));
  if (at !== bytes.length) throw new RangeError(`the answer is corrupt: it does not hold ${indices.length} files`);
  return files;
}
