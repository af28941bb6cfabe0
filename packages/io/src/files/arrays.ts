import { range } from "@lwpir/infotheory";
import type { Database, Shape } from "@lwpir/retrieval/codec";
import { parse } from "npyjs";

/** Numbers in any number of dimensions, the last of which varies fastest. */
export interface NumericArray {
  readonly dimensions: readonly number[];
  readonly values: Uint8Array | Float32Array | Float64Array;
  readonly names?: readonly string[];
}

const product = (sizes: readonly number[]): number => sizes.reduce((a, b) => a * b, 1);

function checkSize(found: number, dimensions: readonly number[]): void {
  const expected = product(dimensions);
  if (found === expected) return;
  const fault = found < expected ? "cut off" : "too long";
  throw new RangeError(
    `it is ${fault}: its header gives ${dimensions.join("×")} numbers, but it holds ${Math.floor(found)}`,
  );
}

const IDX_TYPES: Readonly<
  Record<number, readonly [number, `get${"Uint8" | "Int8" | "Int16" | "Int32" | "Float32" | "Float64"}`]>
> = {
  0x08: [1, "getUint8"],
  0x09: [1, "getInt8"],
  0x0b: [2, "getInt16"],
  0x0c: [4, "getInt32"],
  0x0d: [4, "getFloat32"],
  0x0e: [8, "getFloat64"],
};

/** Reads the IDX format of MNIST and its kin. */
export function parseIdx(bytes: Uint8Array): NumericArray {
  const [zero, nought, type, rank] = bytes;
  if (zero !== 0 || nought !== 0 || !(type in IDX_TYPES) || !(rank > 0)) throw new RangeError("it is not an IDX file");
  const start = 4 + 4 * rank;
  if (bytes.length < start) throw new RangeError("it is cut off in its header");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const dimensions = range(rank).map((axis) => view.getUint32(4 + 4 * axis));
  const [size, get] = IDX_TYPES[type];
  checkSize((bytes.length - start) / size, dimensions);
  if (get === "getUint8") return { dimensions, values: bytes.subarray(start) };
  return { dimensions, values: new Float64Array(product(dimensions)).map((_, i) => view[get](start + size * i)) };
}

/** Reads NumPy's NPY format. */
export function parseNpy(bytes: Uint8Array): NumericArray {
  let array;
  try {
    array = parse(new Uint8Array(bytes).buffer);
  } catch (cause) {
    throw new RangeError("it is cut off, or is not an NPY file of plain numbers", { cause });
  }
  const { shape: dimensions, dtype, fortranOrder } = array;
  if (!/^[biuf]\d$/.test(dtype)) throw new RangeError(`its type is ${dtype}, but must be real numbers`);
  if (!dimensions.every((size) => Number.isInteger(size) && size >= 0)) throw new RangeError("its header is damaged");
  const data = array.data as unknown as ArrayLike<number | bigint | boolean>;
  checkSize(data.length, dimensions);
  const stored =
    dtype === "u1" || dtype === "f4" || dtype === "f8" ? (data as Float32Array) : Float64Array.from(data, Number);
  if (!fortranOrder) return { dimensions, values: stored };
  // In Fortran's order, the first index varies fastest.
  const values = stored.map((_, place) => {
    let from = 0;
    for (let axis = dimensions.length - 1; axis >= 0; place = Math.floor(place / dimensions[axis--])) {
      from = from * dimensions[axis] + (place % dimensions[axis]);
    }
    return stored[from];
  });
  return { dimensions, values };
}

/** The shape that an array's rows have: bytes in two dimensions and maybe channels are images. */
function shapeOf({ dimensions, values }: NumericArray): Shape {
  const [, height, width, channels = 1] = dimensions;
  const length = product(dimensions.slice(1));
  if (values.every((value) => value === 0 || value === 1)) return { kind: "bits", length };
  const isImage = values instanceof Uint8Array && [3, 4].includes(dimensions.length) && channels <= 4;
  return isImage ? { kind: "image", width, height, channels } : { kind: "vector", length };
}

/** The shape that was asked for, if the array's rows can be read as one file of it, or as several. */
function conform(found: Shape, wanted: Shape | number | undefined, row: number, { values }: NumericArray): Shape {
  if (typeof wanted === "number") {
    if (row % wanted !== 0) throw new RangeError(`its rows of ${row} values do not divide into files of ${wanted}`);
    return wanted === row ? found : { kind: found.kind === "bits" ? "bits" : "vector", length: wanted };
  }
  if (wanted?.kind === "image") {
    const fits = found.kind !== "image" && row === wanted.width * wanted.height * wanted.channels;
    return fits && values instanceof Uint8Array ? wanted : found;
  }
  const fits = wanted?.kind === "vector" || (wanted?.kind === "bits" && found.kind === "bits");
  return fits && (row === wanted.length || (found.kind !== "image" && row % wanted.length === 0)) ? wanted : found;
}

/** An array's rows as files. With a `wanted` shape or length, a longer row is several files, one after another. */
export function databaseOfArray(array: NumericArray, wanted?: Shape | number): Database {
  const { dimensions, values, names } = array;
  if (dimensions.length === 0 || values.length === 0) throw new RangeError("it holds no rows of numbers");
  const row = product(dimensions.slice(1));
  const bad = values instanceof Uint8Array ? -1 : values.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) throw new RangeError(`row ${Math.floor(bad / row)} holds ${values[bad]}, but numbers must be finite`);
  const shape = conform(shapeOf(array), wanted, row, array);
  const length = "length" in shape ? shape.length : row;
  const isVector = shape.kind === "vector";
  const symbols =
    isVector === values instanceof Uint8Array ? new (isVector ? Float32Array : Uint8Array)(values) : values;
  return {
    shape,
    count: values.length / length,
    names: length === row ? names : undefined,
    file: (index) => symbols.subarray(index * length, (index + 1) * length),
  };
}
