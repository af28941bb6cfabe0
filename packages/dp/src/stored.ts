import { show } from "./checks.ts";

type Format = "lwpir-dp-budget" | "lwpir-ldp-reports" | "lwpir-ldp-aggregate";

/** One line of JSON that names its format and version. */
export function store(format: Format, fields: object): string {
  return `${JSON.stringify({ format, version: 1, ...fields })}\n`;
}

/** The fields that `store` saved. The caller must still check them. */
export function restore<T>(format: Format, text: string): T {
  let stored: (T & { format?: unknown; version?: unknown }) | null;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new RangeError(`the text is cut off, or is not in the format ${format}`);
  }
  if (stored?.format !== format) throw new RangeError(`the format is ${show(stored?.format)}, but must be ${format}`);
  if (stored.version !== 1) {
    throw new RangeError(`the version is ${show(stored.version)}, but this release reads ${format} version 1`);
  }
  return stored;
}
