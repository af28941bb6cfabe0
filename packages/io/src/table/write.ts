import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { writeFileAtomic } from "../write/index.ts";

/** One row to write. */
export type Row = readonly (string | number)[];

/** What a spreadsheet would run: anything but a signed number that starts with =, +, - or @, or with a tab or CR. */
const FORMULA = /^(?![+-][\d.,]+(?:e[+-]?\d+)?$)(?:\s*[=+\-@]|[\t\r])/i;

function format(rows: readonly Row[]): string {
  return `${Papa.unparse(rows as Row[], { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

const lines = new WeakMap<Row, string>();

/** A frozen row cannot change, so one that recurs, as a mechanism's releases do, is formatted only once. */
function formatOnce(row: Row): string {
  let line = lines.get(row);
  if (line === undefined) {
    line = format([row]);
    if (Object.isFrozen(row)) lines.set(row, line);
  }
  return line;
}

/**
 * Writes a CSV file atomically ("-" for standard output), a batch at a time, and returns the number of rows.
 * Text that a spreadsheet would take for a formula gets an apostrophe in front.
 */
export async function writeTable(
  path: string,
  columns: readonly string[],
  batches: Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>,
): Promise<number> {
  let written = 0;
  async function* chunks(): AsyncGenerator<string> {
    yield format([columns]);
    for await (const rows of batches) {
      written += rows.length;
      if (rows.length > 0) yield Object.isFrozen(rows[0]) ? rows.map(formatOnce).join("") : format(rows);
    }
  }
  await (path === "-" ? pipeline(chunks(), process.stdout, { end: false }) : writeFileAtomic(path, chunks()));
  return written;
}
