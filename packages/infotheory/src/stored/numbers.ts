type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The bytes behind a typed array, without a copy. */
export function bytesOf({ buffer, byteOffset, byteLength }: Numbers): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** A typed array as base64 of its little-endian bytes, for JSON. */
export function encodeNumbers(numbers: Numbers): string {
  const bytes = bytesOf(numbers);
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 8192));
  return btoa(text);
}

function fromBase64(base64: string): string {
  try {
    return atob(base64);
  } catch (cause) {
    throw new RangeError("a stored array is not base64", { cause });
  }
}

/** Undoes `encodeNumbers`. With `count`, it throws unless there are exactly that many numbers. */
export function decodeNumbers<T extends Numbers>(
  type: { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number },
  base64: string,
  count?: number,
): T {
  const text = fromBase64(base64);
  const found = text.length / type.BYTES_PER_ELEMENT;
  if (found !== (count ?? Math.floor(found))) {
    throw new RangeError(`a stored array holds ${found} numbers, but must hold ${count ?? "a whole number of them"}`);
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new type(bytes.buffer);
}
