/** What messages call each format. */
const NOUNS = {
  "lwpir-scheme": "scheme file",
  "lwpir-manifest": "manifest",
  "lwpir-mechanism": "mechanism",
  "lwpir-dp-budget": "budget",
  "lwpir-ldp-reports": "batch of reports",
  "lwpir-ldp-aggregate": "saved aggregate",
};

/** The name that a stored document gives as its `format`. */
export type Format = keyof typeof NOUNS;

const VERSION = 1;

/** The most characters in one stored document. */
export const MAX_STORED_LENGTH = 2 ** 28;

/** One line of JSON that starts with its format and version. */
export function stringifyStored(format: Format, fields: object): string {
  return `${JSON.stringify({ format, version: VERSION, ...fields })}\n`;
}

/** `JSON.parse` within `MAX_STORED_LENGTH`, with errors that say `what` the text should be. */
export function parseJson(text: string, what: string): unknown {
  if (text.length > MAX_STORED_LENGTH)
    throw new RangeError(`${what} is over the limit of ${MAX_STORED_LENGTH} characters`);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new RangeError(`${what} is cut off, or is not JSON`, { cause });
  }
}

/** A document of this format, in a version that this release reads. The caller must still check its other fields. */
export function parseStored<T = unknown>(format: Format, text: string): T {
  const noun = NOUNS[format];
  const stored = parseJson(text, `the ${noun}`) as { format?: unknown; version?: unknown } | null;
  if (stored?.format !== format) throw new RangeError(`this is not a ${noun}: its format must be ${format}`);
  const { version } = stored;
  if (typeof version !== "number") throw new RangeError(`the ${noun} is damaged: its version must be a number`);
  if (version === VERSION) return stored as T;
  const advice = version > VERSION ? ": it is newer, so upgrade lwpir" : "";
  throw new RangeError(`the ${noun} has version ${version}, but this release reads version ${VERSION}${advice}`);
}
