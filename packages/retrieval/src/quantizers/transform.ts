import { decodeNumbers } from "@lwpir/infotheory/stored";
import * as z from "zod";
import type { Symbols } from "../codec/database.ts";

/** Validates a `Transform`. */
export const transformSchema = z.object({
  scale: z.number().refine((scale) => scale !== 0, "the scale must not be 0"),
  /** Base64 of 64-bit floats, which repeat along the database: one number, a mean file, or a mean for each of M files. */
  centres: z.string().min(1),
  /** Base64 of an orthogonal matrix of 64-bit floats, one axis a row. Without it, the axes are the file's own. */
  axes: z.string().optional(),
});

/** How a file is made from what a code carries: file = centre + scale · Σ symbol × axis. */
export type Transform = z.infer<typeof transformSchema>;

/** The two directions of a transform, for the file at `index` of the database. */
export interface FileTransform {
  forward(file: Symbols, index: number, symbols: Float64Array): void;
  inverse(symbols: Float64Array, index: number): Float64Array;
}

/** Runs a transform on files of `length` symbols. */
export function fileTransform({ scale, ...stored }: Transform, length: number): FileTransform {
  const centres = decodeNumbers(Float64Array, stored.centres);
  const axes = stored.axes === undefined ? undefined : decodeNumbers(Float64Array, stored.axes, length * length);
  if (centres.length === 0 || !centres.every(Number.isFinite) || axes?.some((entry) => !Number.isFinite(entry))) {
    throw new RangeError("the quantiser's transform is not finite");
  }
  const centre = (index: number, i: number): number => centres[(index * length + i) % centres.length];
  return {
    forward(file, index, symbols) {
      if (axes) symbols.fill(0);
      for (let i = 0; i < length; i++) {
        const value = (file[i] - centre(index, i)) / scale;
        if (!Number.isFinite(value)) throw new RangeError(`file ${index} holds ${file[i]}, which cannot be quantised`);
        if (!axes) symbols[i] = value;
        else for (let axis = 0; axis < length; axis++) symbols[axis] += axes[axis * length + i] * value;
      }
    },
    inverse(symbols, index) {
      const file = new Float64Array(length);
      for (let i = 0; i < length; i++) {
        let value = axes ? 0 : symbols[i];
        if (axes) for (let axis = 0; axis < length; axis++) value += axes[axis * length + i] * symbols[axis];
        file[i] = centre(index, i) + scale * value;
      }
      return file;
    },
  };
}
