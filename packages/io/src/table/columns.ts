import { tableLimits } from "./limits.ts";
import { canonical, columnIndex, quote } from "./names.ts";
import { parseNumber } from "./numbers.ts";
import type { Table } from "./table.ts";

/** An error that names a cell, its place and what is wrong with it. */
export function cellError({ source, columns, rows, lines }: Table, r: number, c: number, fault: string): RangeError {
  const cell = rows[r][c] === "" ? "the cell is empty" : `${quote(rows[r][c])} ${fault}`;
  return new RangeError(`${source}, line ${lines[r]}, column ${quote(columns[c])}: ${cell}`);
}

/** The number in row `r` and column `c`. */
export function numberAt(table: Table, r: number, c: number): number {
  try {
    return parseNumber(table.rows[r][c], table.numberStyles[c]);
  } catch (error) {
    throw cellError(table, r, c, (error as Error).message);
  }
}

/** A column as finite numbers, written with decimal points or commas. */
export function numberColumn(table: Table, name: string): Float64Array {
  const c = columnIndex(table, name);
  return new Float64Array(table.rows.length).map((_, r) => numberAt(table, r, c));
}

/** A column as bits, written 0 and 1, false and true, or no and yes. */
export function bitColumn(table: Table, name: string): Uint8Array {
  const c = columnIndex(table, name);
  return new Uint8Array(table.rows.length).map((_, r) => {
    try {
      const value = numberAt(table, r, c);
      if (value === 0 || value === 1) return value;
    } catch {
      // Text that is no number gets the same message as a number that is no bit.
    }
    throw cellError(table, r, c, "is not a bit (0 or 1, false or true, no or yes)");
  });
}

/**
 * A column as category codes. Values that `alphabet` lacks are added to it with the next code, so one alphabet
 * serves all the batches of a stream. Letter case matters; how Unicode composes an accent does not.
 */
export function categoryColumn(table: Table, name: string, alphabet: Map<string, number>): Int32Array {
  const c = columnIndex(table, name);
  const add = (label: string): number => {
    if (alphabet.size >= tableLimits.categories) {
      throw new RangeError(`${table.source}: column ${quote(name)} has more than ${tableLimits.categories} values`);
    }
    return alphabet.set(label, alphabet.size).size - 1;
  };
  return new Int32Array(table.rows.length).map((_, r) => {
    const cell = table.rows[r][c];
    return alphabet.get(cell) ?? alphabet.get(canonical(cell)) ?? add(canonical(cell));
  });
}
