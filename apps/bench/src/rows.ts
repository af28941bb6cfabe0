import { writeTable } from "@lwpir/io/table";
import type { ResultTable } from "./suite.ts";

type Rows = ResultTable["rows"];

/** Rows of named cells as a grid, with a column for every name that any row has. */
export function gridOf(rows: Rows): { columns: string[]; cells: (string | number)[][] } {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return { columns, cells: rows.map((row) => columns.map((column) => row[column] ?? "")) };
}

/** A cell for people: numbers get six significant digits, or two when they are all but zero. */
export function shown(cell: string | number): string | number {
  if (typeof cell === "string" || Number.isInteger(cell)) return cell;
  return Number(cell.toPrecision(Math.abs(cell) < 1e-6 ? 2 : 6));
}

/** Writes rows as CSV, at full precision. */
export async function writeRows(path: string, rows: Rows): Promise<void> {
  const { columns, cells } = gridOf(rows);
  await writeTable(path, columns, [cells]);
}
