import Papa from "papaparse";
import { tableLimits } from "./limits.ts";
import { looksNumeric } from "./numbers.ts";
import { readText, sourceName } from "./text.ts";

/** Rows of trimmed cells, none of them blank, before anything is known about a header. */
export interface Records {
  readonly delimiter: string;
  readonly rows: string[][];
  /** The line on which each row starts, from 1. */
  readonly lines: number[];
}

/** In order of preference where several fit: "1,5;2,5" has two cells, not three. */
const DELIMITERS = ["\t", ";", ",", "|", " "];

/** Characters to read before deciding how a table is laid out. */
const FIRST_BATCH = 2 ** 18;

/** The commonest value, and the larger one in a tie. */
export function mode(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The delimiter that splits the most rows alike. Spaces count only between numbers, as NumPy writes them. */
function guessDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(tidy(text, delimiter), { delimiter, newline: "\n", preview: 200 });
    const rows = data.filter((row) => row.some((cell) => cell.trim()));
    const width = mode(rows.map((row) => row.length));
    const alike = rows.filter((row) => row.length === width && (delimiter !== " " || row.every(looksNumeric)));
    return width > 1 && 2 * alike.length >= rows.length ? alike.length / rows.length : 0;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** The parser takes one kind of line end, and sees an opening quote only right after the delimiter. */
function tidy(text: string, delimiter: string): string {
  // A final CR may be half of a CRLF, so it waits for the next chunk.
  const lines = text.includes("\r") ? text.replace(/\r\n|\r(?!$)/g, "\n") : text;
  if (delimiter === " ") return lines.replace(/ +/g, " ").replace(/^ | (?=\n)/gm, "");
  if (!lines.includes(' "')) return lines;
  return lines.replace(new RegExp(`(^|[${delimiter}]) *((?:"[^"]*"?)+)`, "gm"), "$1$2");
}

/** Splits a file into rows, a batch at a time. The first batch has a few rows at least, if the file has. */
export async function* streamRecords(path: string, knownDelimiter?: string): AsyncGenerator<Records> {
  const source = sourceName(path);
  let delimiter = knownDelimiter;
  let pending = "";
  let line = 1;

  const takeRows = (last: boolean): Records => {
    delimiter ??= guessDelimiter(pending);
    const text = tidy(last ? `${pending}\n` : pending, delimiter);
    const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
    const { data, errors, meta } = parser.parse(text, 0, !last) as Papa.ParseResult<string[]>;
    const quoted = text.includes('"');
    const spaced = quoted || /[^\S\n]/.test(text);
    const records: Records = { delimiter, rows: [], lines: [] };
    for (let r = 0; r < data.length; r++) {
      if (errors[0]?.row === r) throw new Error(`${source}, line ${line}: a quoted cell is not closed properly`);
      const row = data[r];
      const start = line++;
      let blank = true;
      for (let c = 0; c < row.length; c++) {
        if (quoted && row[c].includes("\n")) line += row[c].split("\n").length - 1;
        if (spaced) row[c] = row[c].trim();
        blank &&= row[c] === "";
      }
      if (blank) continue;
      records.rows.push(row);
      records.lines.push(start);
    }
    pending = text.slice(meta.cursor);
    return records;
  };

  // Waiting for a long row's text to double keeps the time spent on it linear.
  let wanted = FIRST_BATCH;
  for await (const chunk of readText(path)) {
    pending += chunk;
    if (pending.length < wanted) continue;
    const tooFewRows = line === 1 && pending.length <= tableLimits.rowLength && pending.split(/[\r\n]+/, 9).length < 9;
    if (!tooFewRows) yield takeRows(false);
    if (pending.length > tableLimits.rowLength) {
      throw new RangeError(
        `${source}, line ${line}: the row is longer than ${tableLimits.rowLength} characters; is a quote left open?`,
      );
    }
    wanted = 2 * pending.length;
  }
  yield takeRows(true);
}
