import { columnIndex, numberColumn, parseNumber, quote, type Table } from "@lwpir/io/table";
import type { Metric, Roles } from "@lwpir/theory/gap";
import type { OutputOptions } from "../output.ts";
import type { Wanted } from "./dataset.ts";

/** The options of `gap solve` and `gap train`. */
export interface GapOptions extends OutputOptions, Roles {
  readonly distortion: number;
  readonly metric?: Metric;
  readonly categorical?: string[];
  readonly independent?: boolean;
  readonly out?: string;
  readonly plot?: string;
}

/** The roles under the table's own spelling of the names. */
export function rolesIn(table: Table, roles: Roles): Roles {
  const spelled = (name: string): string => table.columns[columnIndex(table, name)];
  return { public: roles.public.map(spelled), private: spelled(roles.private) };
}

/** The public and private columns, of which `numeric` are read as numbers. */
export function wantedFor(roles: Roles, numeric: readonly string[] = []): Wanted[] {
  return [...roles.public, roles.private].map((name) => ({ name, numeric: numeric.includes(name) }));
}

/**
 * The public columns that hold quantities: more than `few` distinct values, of which most are numbers.
 * One stray word among those is an error, since reading the column as labels would silently change the problem.
 */
export function numericColumns(table: Table, { categorical = [], ...roles }: GapOptions, few = 2): string[] {
  const labels = categorical.map((name) => columnIndex(table, name));
  return rolesIn(table, roles).public.filter((name) => {
    const c = columnIndex(table, name);
    const values = [...new Set(table.rows.map((row) => row[c]))];
    const some = values.slice(0, 100);
    const numbers = some.filter((cell) => isNumber(cell, table.numberStyles[c]));
    if (labels.includes(c) || values.length <= few || numbers.length <= some.length / 2) return false;
    try {
      numberColumn(table, name);
    } catch (cause) {
      const advice = `leave a missing value's cell empty, or name ${quote(name)} in --categorical`;
      throw new RangeError(`${(cause as Error).message}; ${advice}`, { cause });
    }
    return true;
  });
}

function isNumber(...cell: Parameters<typeof parseNumber>): boolean {
  try {
    parseNumber(...cell);
    return true;
  } catch {
    return false;
  }
}
