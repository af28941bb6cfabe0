import { checkWhole } from "../checks.ts";
import { restore, store } from "../stored.ts";
import type { Parameters } from "./parameters.ts";

/** One or more reports, with the parameters that they were made with. */
export interface Reports {
  readonly parameters: Parameters;
  readonly count: number;
  /** The reports one after another, each of the same number of words. */
  readonly words: Uint32Array;
}

interface StoredReports {
  readonly parameters: Parameters;
  readonly count: number;
  /** The words, little-endian, in base64. */
  readonly data: string;
  readonly more?: boolean;
}

/**
 * Reports as one line of JSON, to send to a server or append to a file. `more` promises another line, so that a file
 * which is cut off between two lines can be told from a whole one.
 */
export function encodeReports({ parameters, count, words }: Reports, { more = false } = {}): string {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + 8192));
  }
  return store("lwpir-ldp-reports", { parameters, count, data: btoa(binary), ...(more && { more }) });
}

/** Reads a line that `encodeReports` wrote. The aggregator checks the parameters and the reports themselves. */
export function decodeReports(line: string): Reports & { readonly more: boolean } {
  const { parameters, count, data, more } = restore<StoredReports>("lwpir-ldp-reports", line);
  checkWhole("the count of reports", count, 0);
  if (typeof parameters?.mechanism !== "string") throw new RangeError("the reports do not name their mechanism");
  let binary: string;
  try {
    binary = atob(data);
  } catch {
    throw new RangeError("the reports' data is not base64");
  }
  if (binary.length % 4 !== 0) throw new RangeError("the reports' data is not a whole number of 32-bit words");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return { parameters, count, words: new Uint32Array(bytes.buffer), more: more === true };
}
