import { cellError, numberAt } from "./columns.ts";
import { numericLayout } from "./layout.ts";
import { tableLimits } from "./limits.ts";
import { quote } from "./names.ts";
import { FRACTION, looksNumeric } from "./numbers.ts";
import { completeRows, streamRows, type Table } from "./table.ts";
import { sourceName } from "./text.ts";

/** A table of numbers. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  /** Row after row. */
  readonly values: Float64Array;
  /** Whether every value is 0 or 1. */
  readonly bits: boolean;
  /** The rows' names, if the first column is text or has a blank header, as the index that pandas writes has. */
  readonly names?: string[];
  /** Rows left out because they have an empty cell. */
  readonly skippedRows: number;
}

function streamNumericRows(path: string): AsyncGenerator<Table> {
  return streamRows(path, (head) => numericLayout(head, sourceName(path)));
}

function isName(cell = ""): boolean {
  return cell !== "" && !looksNumeric(cell);
}

function hasNames({ columns, rows }: Table): boolean {
  const text = rows.filter(([cell]) => isName(cell)).length;
  return columns.length > 1 && (columns[0] === "" || 2 * text > rows.length);
}

/**
 * Reads a table of numbers or bits, with or without a header. A row with an empty cell is left out and counted, or
 * refused if the table must be `complete`, as it must where rows are known by position.
 */
export async function readMatrix(path: string, { complete = false } = {}): Promise<Matrix> {
  const blocks: Float64Array[] = [];
  const names: string[] = [];
  let named: boolean | undefined;
  let [rows, columns, skippedRows] = [0, 0, 0];
  for await (const batch of streamNumericRows(path)) {
    named ??= hasNames(batch);
    const first = Number(named);
    const table = complete ? batch : completeRows(batch, [...batch.columns.keys()]);
    columns = table.columns.length - first;
    rows += table.rows.length;
    skippedRows += table.skippedRows;
    if (rows * columns > tableLimits.numbers) {
      throw new RangeError(`${table.source} has more than ${tableLimits.numbers} numbers`);
    }
    const block = new Float64Array(table.rows.length * columns);
    for (let r = 0; r < table.rows.length; r++) {
      if (named) names.push(table.rows[r][0].normalize());
      for (let c = 0; c < columns; c++) block[r * columns + c] = numberAt(table, r, first + c);
    }
    blocks.push(block);
  }
  if (rows === 0) throw new Error(`every row of ${sourceName(path)} has an empty cell`);

  const values = new Float64Array(rows * columns);
  let offset = 0;
  for (const block of blocks) {
    values.set(block, offset);
    offset += block.length;
  }
  const bits = values.every((value) => value === 0 || value === 1);
  return { rows, columns, values, bits, skippedRows, ...(named && { names }) };
}

/** How often each file is wanted. */
export interface Prior {
  /** Probabilities that sum to 1. */
  readonly weights: Float64Array;
  readonly names?: string[];
}

function weightAt(table: Table, r: number, c: number): number {
  const fraction = FRACTION.exec(table.rows[r][c]);
  const weight = fraction ? Number(fraction[1]) / Number(fraction[2]) : numberAt(table, r, c);
  if (weight < 0) throw cellError(table, r, c, "is negative, which a weight cannot be");
  return weight;
}

/** Reads a prior, as one weight a line, one row of weights, or a name and a weight a line. Any scale will do. */
export async function readPrior(path: string): Promise<Prior> {
  const source = sourceName(path);
  const weights: number[] = [];
  const names = new Set<string>();
  let nameAt: number | undefined;
  for await (const table of streamNumericRows(path)) {
    const width = table.columns.length;
    const oneRow = weights.length === 0 && table.rows.length === 1 && !hasNames(table);
    if (!oneRow && width > 2)
      throw new Error(`${source} has ${width} columns; a prior has weights, or names and weights`);
    const column = (nameAt ??= Number(table.rows.every(([first, second]) => looksNumeric(first) && isName(second))));
    table.rows.forEach((row, r) => {
      if (oneRow || width === 1) return row.forEach((_, c) => weights.push(weightAt(table, r, c)));
      if (names.has(row[column].normalize())) {
        const advice = looksNumeric(row.join()) ? `; if ${row.join()} is one weight, write it with a point` : "";
        throw new Error(`${source}, line ${table.lines[r]}: ${quote(row[column])} is named twice${advice}`);
      }
      names.add(row[column].normalize());
      weights.push(weightAt(table, r, 1 - column));
    });
    if (weights.length > tableLimits.categories) {
      throw new RangeError(`${source} has more than ${tableLimits.categories} weights`);
    }
  }
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0 && total < Infinity)) throw new RangeError(`the weights in ${source} sum to ${total}`);
  return { weights: new Float64Array(weights).map((w) => w / total), ...(names.size > 0 && { names: [...names] }) };
}
