import type { Cell, Dataset } from "@lwpir/infotheory/mechanism";
import { categoryColumn, columnIndex, numberColumn, type Table } from "@lwpir/io/table";

/** A column to read, as numbers or as labels. */
export interface Wanted {
  readonly name: string;
  readonly numeric: boolean;
}

/** Whether a column is all ASCII, in which text has only one spelling. */
function isAscii({ rows }: Table, c: number): boolean {
  let bits = 0;
  for (const { [c]: cell } of rows) for (let i = 0; i < cell.length; i++) bits |= cell.charCodeAt(i);
  return bits < 128;
}

function labelColumn(table: Table, name: string): string[] {
  const alphabet = new Map<string, number>();
  const codes = categoryColumn(table, name, alphabet);
  const labels = [...alphabet.keys()];
  return Array.from(codes, (code) => labels[code]);
}

/**
 * A table, or one batch, in which the wanted columns have the wanted names, and hold numbers or labels of one spelling.
 * Rows are copied only if that changes them, which keeps `apply` close to the speed of reading.
 */
export function datasetOf(table: Table, wanted: readonly Wanted[]): Dataset {
  const columns = [...table.columns];
  let copy: Cell[][] | undefined;
  for (const { name, numeric } of wanted) {
    const c = columnIndex(table, name);
    columns[c] = name;
    if (!numeric && isAscii(table, c)) continue;
    const cells = numeric ? numberColumn(table, name) : labelColumn(table, name);
    (copy ??= table.rows.map((row) => [...row])).forEach((row, r) => (row[c] = cells[r]));
  }
  return { columns, rows: copy ?? table.rows };
}

/** A stream's first batch, which has the header, and then the whole stream again. */
export async function peek(stream: AsyncGenerator<Table>): Promise<[first: Table, all: AsyncIterable<Table>]> {
  const first: Table = (await stream.next()).value;
  async function* all(): AsyncGenerator<Table> {
    yield first;
    yield* stream;
  }
  return [first, all()];
}
