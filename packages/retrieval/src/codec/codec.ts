import type { Shape, Symbols } from "./database.ts";

/** The files that one query asks for. */
export interface Bucket {
  /** Their positions in the database, which the client knows too. */
  readonly indices: readonly number[];
  readonly files: readonly Symbols[];
}

/** What the server sends for one bucket. */
export interface Answer {
  readonly bytes: Uint8Array;
  /** Length in bits, before padding to whole bytes. */
  readonly bits: number;
}

/** The client's half of a codec. */
export interface Decoder {
  /** Every file of the bucket. It is never told which one is wanted, so it cannot fail for that one alone. */
  decode(bytes: Uint8Array, indices: readonly number[]): Symbols[] | Promise<Symbols[]>;
}

/** Compresses buckets of any number of files into answers, and back. */
export interface Codec extends Decoder {
  /** One answer for each bucket. It takes many buckets at once so that a network can batch them. */
  encode(buckets: readonly Bucket[]): Answer[] | Promise<Answer[]>;
  /** For files that are themselves compressed pictures: the pixels on which distortion is measured. */
  pixels?(file: Symbols): Promise<Uint8Array>;
}

/** A codec as plain JSON. Each codec validates its own two halves when it is opened. */
export interface CodecSpec {
  readonly name: string;
  /** What clients download. */
  readonly decoder?: unknown;
  /** What only the server needs. */
  readonly encoder?: unknown;
}

/** Makes a codec runnable. Callers pass one in, so that nobody loads the dependencies of a codec they don't use. */
export type OpenCodec<T extends Decoder = Codec> = (spec: CodecSpec, shape: Shape) => T | Promise<T>;
