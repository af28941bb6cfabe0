import type { Cell, Dataset } from "@lwpir/infotheory/mechanism";
import { categoryColumn, columnIndex, numberColumn, type Table } from "@lwpir/io/table";

/** A column to read, as numbers or as labels. */
export interface Wanted {
  readonly name: string;
  readonly numeric: boolean;
}

function labelColumn(table: Table, name: string): string[] {
  const alphabet = new Map<string, number>();
  const codes = categoryColumn(table, name, alphabet);
  const labels = [...alphabet.keys()];
  return table.rows.map((_, r) => labels[codes[r]]);
}

/** A table, or one batch, in which the wanted columns have the wanted names, and hold numbers or labels of one spelling. */
export function datasetOf(table: Table, wanted: readonly Wanted[]): Dataset {
  const columns = [...table.columns];
  const rows = table.rows.map((row): Cell[] => [...row]);
  for (const { name, numeric } of wanted) {
    const c = columnIndex(table, name);
    const cells = numeric ? numberColumn(table, name) : labelColumn(table, name);
    columns[c] = name;
    rows.forEach((row, r) => (row[c] = cells[r]));
  }
  return { columns, rows };
}

const PIECE = 4096;

/** `datasetOf`, a few rows at a time, for a reader that need not hold a second copy of the table. */
export async function* datasetPieces(table: Table, wanted: readonly Wanted[]): AsyncGenerator<Dataset> {
  for (let first = 0; first < table.rows.length; first += PIECE) {
    const [rows, lines] = [table.rows.slice(first, first + PIECE), table.lines.slice(first, first + PIECE)];
    yield datasetOf({ ...table, rows, lines }, wanted);
  }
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
