import { decodeNumbers, encodeNumbers, parseStored, stringifyStored } from "@lwpir/infotheory/stored";
import { checkWhole } from "../checks.ts";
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
  return stringifyStored("lwpir-ldp-reports", { parameters, count, data: encodeNumbers(words), ...(more && { more }) });
}

/** Reads a line that `encodeReports` wrote. The aggregator checks the parameters and the reports themselves. */
export function decodeReports(line: string): Reports & { readonly more: boolean } {
  const { parameters, count, data, more } = parseStored<StoredReports>("lwpir-ldp-reports", line);
  checkWhole("the count of reports", count, 0);
  if (typeof parameters?.mechanism !== "string") throw new RangeError("the reports do not name their mechanism");
  if (typeof data !== "string") throw new RangeError("the reports' data must be base64 text");
  return { parameters, count, words: decodeNumbers(Uint32Array, data), more: more === true };
}
