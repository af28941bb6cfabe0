import { range } from "@lwpir/infotheory";

/** The options that name samples of bits and a prior. */
export interface DataOptions {
  readonly data?: string;
  readonly columns?: readonly string[];
  readonly prior?: string;
}

/** Rows of numbers, one after another in `values`. */
export interface Samples {
  readonly columns: number;
  readonly values: ArrayLike<number>;
  /** How many rows were used, and how many left out for an empty cell. */
  readonly counts: { readonly rows: number; readonly skippedRows: number };
}

async function readNamedColumns(path: string, names: readonly string[]): Promise<Samples> {
  const { bitColumn, streamTable } = await import("@lwpir/io/table");
  const batches: Uint8Array[] = [];
  let skippedRows = 0;
  for await (const table of streamTable(path, names)) {
    const bits = names.map((name) => bitColumn(table, name));
    batches.push(
      new Uint8Array(table.rows.length * names.length).map(
        (_, i) => bits[i % names.length][Math.floor(i / names.length)],
      ),
    );
    skippedRows += table.skippedRows;
  }
  const values = Buffer.concat(batches);
  return { columns: names.length, values, counts: { rows: values.length / names.length, skippedRows } };
}

/** The rows of --data, if it is given. */
export async function readSamples({ data, columns }: DataOptions): Promise<Samples | undefined> {
  if (data === undefined) {
    if (columns) throw new RangeError("--columns needs --data");
    return undefined;
  }
  if (columns) return readNamedColumns(data, columns);
  const { readDatabase } = await import("@lwpir/io/files");
  const { shape, count, file, names, skippedRows = 0 } = await readDatabase(data, { skipIncomplete: true });
  if (shape.kind !== "bits") {
    throw new RangeError(
      `${data} must hold only bits (0/1, yes/no or true/false): pick some with --columns, or use design`,
    );
  }
  // The first column was taken for names, but may be a mistyped column of bits.
  if (names && new Set(names).size < names.length)
    throw new RangeError(`the first column of ${data} holds neither bits nor distinct names`);
  const values = new Uint8Array(count * shape.length);
  for (const row of range(count)) values.set(file(row), row * shape.length);
  return { columns: shape.length, values, counts: { rows: count, skippedRows } };
}

/** Says which rows the figures are about. */
export function describeSamples({ data }: DataOptions, { counts }: Samples): string {
  const skipped = counts.skippedRows > 0 ? ` (${counts.skippedRows} more had an empty cell)` : "";
  return `the empirical distribution of all ${counts.rows} rows of ${data}${skipped}`;
}
