import { extent, headedLayout, type Layout } from "./layout.ts";
import { tableLimits } from "./limits.ts";
import { canonical, columnIndex, quote } from "./names.ts";
import { numberStyles, type NumberStyle } from "./numbers.ts";
import { streamRecords, type Records } from "./records.ts";
import { sourceName } from "./text.ts";

/** A table of text, or one batch of its rows. */
export interface Table {
  /** What messages call the file. */
  readonly source: string;
  readonly columns: readonly string[];
  /** One trimmed cell for each column. */
  readonly rows: readonly (readonly string[])[];
  /** The line of the file on which each row starts, from 1. */
  readonly lines: readonly number[];
  /** Rows left out because a column that was asked for has an empty cell. */
  readonly skippedRows: number;
  /** How each column writes fractions. */
  readonly numberStyles: readonly NumberStyle[];
}

/** Options of `readTable` and `streamTable`. */
export interface TableOptions {
  /** Keep the columns that were not named as well, all in the file's order. */
  readonly others?: boolean;
}

const TOTAL = /^(grand )?totals?:?$/i;

/** Batches of the rows below the header, each as wide as the header. */
export async function* streamRows(path: string, findLayout: (head: Records) => Layout): AsyncGenerator<Table> {
  const source = sourceName(path);
  let layout: Layout | undefined;
  let styles: NumberStyle[] | undefined;
  let totals = 0;
  let last: { cell: string; line: number } | undefined;

  for await (const records of streamRecords(path)) {
    const start = layout || records.rows.length === 0 ? 0 : (layout = findLayout(records)).start;
    if (!layout || start === records.rows.length) continue;
    const { columns, splitAtDecimalCommas } = layout;
    const lines = records.lines.slice(start);
    const rows = records.rows.slice(start).map((cells, r) => {
      const row = splitAtDecimalCommas ? [cells.join()] : cells;
      if (row[0].length >= 5 && TOTAL.test(row[0])) totals++;
      if (row.length === columns.length) return row;
      if (row.length > columns.length && extent(row) <= columns.length) return row.slice(0, columns.length);
      throw new Error(`${source}, line ${lines[r]}: expected ${columns.length} cells, but found ${row.length}`);
    });
    styles ??= numberStyles(rows.slice(0, 1000), columns.length, records.delimiter);
    last = { cell: rows[rows.length - 1][0], line: lines[rows.length - 1] };
    yield { source, columns, rows, lines, skippedRows: 0, numberStyles: styles };
  }
  if (!last) throw new Error(`${source} has no rows of data`);
  if (totals === 1 && TOTAL.test(last.cell)) {
    throw new Error(`${source}, line ${last.line}: ${quote(last.cell)} looks like a row of totals; remove it`);
  }
}

/** Leaves out and counts the rows that have an empty cell in one of the given columns. */
export function completeRows(table: Table, needed: readonly number[]): Table {
  if (!needed.some((c) => table.rows.some((row) => row[c] === ""))) return table;
  const complete = table.rows.map((row) => needed.every((c) => row[c] !== ""));
  const rows = table.rows.filter((_, r) => complete[r]);
  const lines = table.lines.filter((_, r) => complete[r]);
  return { ...table, rows, lines, skippedRows: table.rows.length - rows.length };
}

/**
 * Reads a delimited text file with a header ("-" for standard input) in batches, in constant memory.
 * Given `names`, it keeps those columns in that order, and leaves out the rows in which one of them is empty.
 */
export async function* streamTable(
  path: string,
  names?: readonly string[],
  { others = false }: TableOptions = {},
): AsyncGenerator<Table> {
  let picked: number[] | undefined;
  for await (const batch of streamRows(path, (head) => headedLayout(head, names ?? []))) {
    const needed = (picked ??= (names ?? []).map((name) => columnIndex(batch, name)));
    const table = completeRows(batch, needed);
    const pick = <T>(row: readonly T[]): T[] => needed.map((c) => row[c]);
    yield !names || others
      ? table
      : { ...table, columns: pick(table.columns), rows: table.rows.map(pick), numberStyles: pick(table.numberStyles) };
  }
}

/** Reads a whole table into memory, by the rules of `streamTable`. At least one row must remain. */
export async function readTable(path: string, names?: readonly string[], options?: TableOptions): Promise<Table> {
  const batches: Table[] = [];
  let cells = 0;
  for await (const batch of streamTable(path, names, options)) {
    batches.push(batch);
    cells += batch.rows.length * batch.columns.length;
    if (cells > tableLimits.cells) throw new RangeError(`${batch.source} has more than ${tableLimits.cells} cells`);
  }
  const rows = batches.flatMap((batch) => batch.rows);
  if (rows.length === 0) {
    throw new Error(`every row of ${sourceName(path)} has an empty cell in ${names?.map(quote).join(" or ")}`);
  }
  const skippedRows = batches.reduce((total, batch) => total + batch.skippedRows, 0);
  return { ...batches[0], rows, lines: batches.flatMap((batch) => batch.lines), skippedRows };
}

/** Reads one value from each line that is not blank. There is no header, and a value may hold commas. */
export async function readList(path: string): Promise<string[]> {
  const values: string[] = [];
  for await (const { rows } of streamRecords(path, "\t")) {
    for (const row of rows) values.push(canonical(row.join("\t").trim()));
    if (values.length > tableLimits.categories) {
      throw new RangeError(`${sourceName(path)} has more than ${tableLimits.categories} values`);
    }
  }
  if (values.length === 0) throw new Error(`${sourceName(path)} is empty`);
  return values;
}
