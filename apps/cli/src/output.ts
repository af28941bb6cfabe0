/** What every command's options include. */
export interface OutputOptions {
  readonly json: boolean;
}

/** A number for people: six significant digits, without trailing zeros. */
export function figure(value: number): string {
  return Math.abs(value) >= 1e6 ? value.toFixed(0) : String(Number(value.toPrecision(6)));
}

/** Rows as aligned text. Numbers go through `figure`. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
  const widths: number[] = [];
  // A row's last cell may be a long remark, which should not widen its column.
  for (const row of cells) row.slice(0, -1).forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return cells
    .map((row) =>
      row
        .map((cell, i) => cell.padEnd(widths[i] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** Prints `result` as one line of JSON under --json, and otherwise the paragraphs for people that are not empty. */
export function print({ json }: OutputOptions, result: object, ...paragraphs: (string | false | undefined)[]): void {
  console.log(json ? JSON.stringify(result) : paragraphs.filter(Boolean).join("\n\n"));
}

/** Says how many rows the empty-cell rule left out, if any. */
export function skippedText(skippedRows = 0): string | false {
  return skippedRows > 0 && `Rows left out for an empty cell: ${skippedRows}.`;
}
