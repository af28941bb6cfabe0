/** What the readers accept. Past a limit they stop with an error. */
export const tableLimits = {
  /** Characters in one row. */
  rowLength: 2 ** 24,
  /** Cells that `readTable` holds as text. `streamTable` has no such limit. */
  cells: 50_000_000,
  /** Numbers that `readMatrix` holds. */
  numbers: 2 ** 28,
  /** Distinct values in a column of categories. */
  categories: 10_000_000,
} as const;
