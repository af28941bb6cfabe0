import { range } from "@lwpir/infotheory";
import { table } from "../output.ts";
import type { Groups } from "./groups.ts";

/** A table of figures in bits. Differences of entropies carry rounding noise, which would otherwise show for 0. */
export function bitsTable(rows: readonly (readonly (string | number)[])[]): string {
  return table(rows.map((row) => row.map((cell) => (typeof cell === "number" ? Number(cell.toFixed(10)) : cell))));
}

/** The line that says which rows the figures describe. */
export function rowsLine({ rows, skippedRows }: Groups<string>): string {
  const skipped = skippedRows > 0 ? ` (${skippedRows} more had an empty cell, and were left out)` : "";
  return `The figures describe these ${rows} rows${skipped}.`;
}

/** `count` utilities from `low` to `high` bits. Leakage is flat and then steep, so they crowd towards the end. */
export function utilitiesToPlot(low: number, high: number, count: number): number[] {
  return range(count).map((i) => Math.max(0, high - (high - low) * (1 - i / (count - 1)) ** 2.5));
}
