import { shuffle, type Random } from "@lwpir/infotheory";
import { columnPositions, type Cell, type Dataset } from "@lwpir/infotheory/mechanism";

/** Rows to learn from, and rows to measure on. */
export interface RowSplit {
  readonly training: Dataset;
  readonly heldOut: Dataset;
}

/** Holds out a random fifth of the rows. One row with each label of the named columns always stays for training. */
export function holdOutRows({ columns, rows }: Dataset, names: readonly string[], random: Random): RowSplit {
  const seen = columnPositions(columns, names).map((position) => ({ position, labels: new Set<Cell>() }));
  const training: (readonly Cell[])[] = [];
  const heldOut: (readonly Cell[])[] = [];
  shuffle([...rows], random).forEach((row, i) => {
    const fresh = seen.filter(
      ({ position, labels }) => typeof row[position] === "string" && !labels.has(row[position]),
    );
    for (const { position, labels } of fresh) labels.add(row[position]);
    (fresh.length === 0 && i % 5 === 4 ? heldOut : training).push(row);
  });
  return { training: { columns, rows: training }, heldOut: { columns, rows: heldOut } };
}
