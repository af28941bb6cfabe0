import { parseStored, stringifyStored } from "@lwpir/infotheory/stored";
import * as z from "zod";
import { codecSchemeSchema, type CodecScheme } from "../codec/scheme.ts";
import { validate } from "../codec/validate.ts";
import { tableSchemeSchema } from "../table/schema.ts";
import type { TableScheme } from "../table/scheme.ts";

/** Any retrieval scheme: a table over a few bits, or a codec over buckets of real files. */
export type Scheme = TableScheme | CodecScheme;

const schemeSchema = z.discriminatedUnion("kind", [tableSchemeSchema, codecSchemeSchema]);

/** A scheme as the text of its file: versioned JSON. */
export function stringifyScheme(scheme: Scheme): string {
  return stringifyStored("lwpir-scheme", scheme);
}

/** Reads the text of a scheme file. Throws, naming the cause, unless the scheme is whole and valid. */
export function parseScheme(text: string): Scheme {
  return validate(schemeSchema, parseStored("lwpir-scheme", text), "the scheme file");
}
