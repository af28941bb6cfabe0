import { encodeNumbers, MAX_STORED_LENGTH } from "@lwpir/infotheory/stored";
import * as z from "zod";
import { shapeSchema } from "./database.ts";
import { layoutSchema } from "./layout.ts";
import type { Plan } from "./plan.ts";
import { codecSpecSchema, fileCountSchema, MAX_PARTS, type CodecScheme } from "./scheme.ts";

/** Bytes of each answer's SHA-256 that the catalog keeps. */
export const DIGEST_BYTES = 16;

const hash = z.string().regex(/^[0-9a-f]{64}$/);

/** Validates the one document that changes. It names the catalog by its SHA-256, and the catalog names the rest. */
export const manifestSchema = z.object({
  /** What the server claims. Clients compute their own, and compare. */
  leakage: z.object({ guess: z.number(), worstGuess: z.number() }),
  catalog: hash,
});

/** Validates a database's catalog: all that a client needs to ask for a file and to verify the answer. */
export const catalogSchema = z.object({
  files: fileCountSchema,
  names: z.array(z.string()).optional(),
  prior: z.array(z.number()).optional(),
  layouts: z.array(layoutSchema).min(1).max(MAX_PARTS),
  /** Base64 of each answer's digest, in the order of the queries. */
  digests: z.string(),
  decoder: hash,
});

/** Validates the client's part of a scheme. */
export const decoderSchema = z.object({ shape: shapeSchema, codecs: z.array(codecSpecSchema).min(1).max(MAX_PARTS) });

function serialise(document: object): Uint8Array<ArrayBuffer> {
  const bytes = new TextEncoder().encode(JSON.stringify(document));
  if (bytes.length > MAX_STORED_LENGTH) {
    throw new RangeError(`clients would have to download ${bytes.length} bytes first, but the limit is 256 MiB`);
  }
  return bytes;
}

/** SHA-256, in hexadecimal. */
export async function sha256(bytes: Uint8Array): Promise<string> {
  return hexadecimal(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)));
}

/** Two lower-case digits for each byte. */
export function hexadecimal(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The three documents that a client reads before its first query. */
export async function writeDocuments(
  { shape, codecs }: CodecScheme,
  { files, layouts, prior }: Plan,
  { guess, worstGuess }: z.infer<typeof manifestSchema>["leakage"],
  digests: Uint8Array,
  names?: readonly string[],
): Promise<Record<"manifest" | "catalog" | "decoder", Uint8Array>> {
  const decoder = serialise({ shape, codecs: codecs.map(({ name, decoder }) => ({ name, decoder })) });
  const catalog = serialise({
    files,
    names,
    prior: prior && Array.from(prior),
    layouts,
    digests: encodeNumbers(digests),
    decoder: await sha256(decoder),
  });
  const leakage = { guess, worstGuess };
  const manifest = serialise({ format: "lwpir-manifest", version: 1, leakage, catalog: await sha256(catalog) });
  return { manifest, catalog, decoder };
}

/** Where each thing is published, below the server's URL. All but the manifest are named by their contents. */
export const paths = {
  manifest: "manifest.json",
  document: (hash: string): string => `documents/${hash}.json`,
  answer: (catalogHash: string, query: number | string): string => `answers/${catalogHash.slice(0, 16)}/${query}`,
};
