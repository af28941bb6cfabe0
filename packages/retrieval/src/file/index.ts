import { z } from "zod";
import { codecSchemeSchema, type CodecScheme } from "../codec/scheme.ts";
import { tableSchemeSchema } from "../table/schema.ts";
import type { TableScheme } from "../table/scheme.ts";

/** Any retrieval scheme: a table over a few bits, or a codec over buckets of real files. */
export type Scheme = TableScheme | CodecScheme;

const FORMAT = "lwpir-scheme";
const VERSION = 1;

/** The most characters in a scheme file. */
export const MAX_SCHEME_SIZE = 2 ** 28;

const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.unknown() });
const schemeSchema = z.discriminatedUnion("kind", [tableSchemeSchema, codecSchemeSchema]);

/** A scheme as the text of its file: versioned JSON. */
export function stringifyScheme(scheme: Scheme): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...scheme })}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError("the scheme file is not complete JSON: it is cut off, damaged or another kind of file", {
      cause,
    });
  }
}

/** Reads the text of a scheme file. Throws, naming the cause, unless the scheme is whole and valid. */
export function parseScheme(text: string): Scheme {
  if (text.length > MAX_SCHEME_SIZE)
    throw new RangeError(`a scheme file may have at most ${MAX_SCHEME_SIZE} characters`);
  const json = parseJson(text);
  const envelope = envelopeSchema.safeParse(json);
  if (!envelope.success) throw new TypeError(`this is not a scheme file: its "format" must be "${FORMAT}"`);
  const { version } = envelope.data;
  if (version !== VERSION) {
    const advice = typeof version === "number" && version > VERSION ? ": it is newer, so upgrade lwpir" : "";
    throw new RangeError(
      `the scheme file has version ${JSON.stringify(version)}, but this release reads version ${VERSION}${advice}`,
    );
  }
  const scheme = schemeSchema.safeParse(json);
  if (scheme.success) return scheme.data;
  const [{ path, message }] = scheme.error.issues;
  throw new TypeError(`the scheme file is damaged: ${[path.join("."), message].filter(Boolean).join(": ")}`);
}
