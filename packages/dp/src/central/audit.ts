import { sum } from "@lwpir/infotheory";
import { checkWhole, show } from "../checks.ts";

/**
 * A question put to a database of numbers: its sum, its mean, whether its sum exceeds a threshold (1 or 0), or any
 * function. The first three are audited in linear time; a function is called once for each row.
 */
export type Query = "sum" | "mean" | { readonly threshold: number } | ((database: readonly number[]) => number);

/** The neighbours of a database: the copies of it that lack one row, in row order. */
export function* neighbours<Row>(database: readonly Row[]): Generator<Row[]> {
  for (let row = 0; row < database.length; row++) yield database.toSpliced(row, 1);
}

/** The query's answer on the whole database, and on the neighbour that lacks a given row. */
function answers(database: readonly number[], query: Query): { whole: number; without: (row: number) => number } {
  checkWhole("the number of rows", database.length, query === "mean" ? 2 : 1);
  const bad = database.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) throw new RangeError(`row ${bad} is ${show(database[bad])}, but must be a finite number`);
  if (typeof query === "function") {
    return { whole: query(database), without: (row) => query(database.toSpliced(row, 1)) };
  }
  if (query !== "sum" && query !== "mean" && !Number.isFinite(query?.threshold)) {
    throw new RangeError(`the query is ${show(query)}, but must be "sum", "mean", { threshold } or a function`);
  }
  const answer = (total: number, rows: number): number =>
    query === "sum" ? total : query === "mean" ? total / rows : Number(total > query.threshold);
  const total = sum(database);
  return {
    whole: answer(total, database.length),
    without: (row) => answer(total - database[row], database.length - 1),
  };
}

/**
 * The most that removing one row of this database changes the exact answer, and the first row (from 0) that does so.
 * It is an audit, not a release: the figure depends on the data, so noise scaled to it would guarantee nothing.
 */
export function measuredSensitivity(database: readonly number[], query: Query): { value: number; row: number } {
  const { whole, without } = answers(database, query);
  let worst = { value: 0, row: 0 };
  for (let row = 0; row < database.length; row++) {
    const value = Math.abs(whole - without(row));
    if (value > worst.value) worst = { value, row };
  }
  return worst;
}

/** What two exact answers, with and without one row, give away. */
export interface Differencing {
  readonly withRow: number;
  readonly withoutRow: number;
  /**
   * For a sum or a mean, the row's value. Otherwise the difference of the answers, which for bits and a threshold
   * just under their sum is the row's bit.
   */
  readonly value: number;
}

/** The differencing attack on one row (from 0), by someone who may ask exact queries and knows the number of rows. */
export function differencingAttack(database: readonly number[], query: Query, row: number): Differencing {
  const { whole: withRow, without } = answers(database, query);
  const rows = database.length;
  checkWhole("the row", row, 0, rows - 1);
  const withoutRow = without(row);
  return {
    withRow,
    withoutRow,
    value: query === "mean" ? rows * withRow - (rows - 1) * withoutRow : withRow - withoutRow,
  };
}
