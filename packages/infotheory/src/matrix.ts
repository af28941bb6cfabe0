/** A dense row-major matrix, padded with zero rows to a multiple of four. */
export interface PackedMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** The matrix whose entries `at` gives. */
export function packMatrix(rows: number, columns: number, at: (row: number, column: number) => number): PackedMatrix {
  const values = new Float64Array(Math.ceil(rows / 4) * 4 * columns);
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) values[i * columns + j] = at(i, j);
  return { rows, columns, values };
}

/** Writes matrix · vector into `product`. Four rows at a time share each load, and their sums overlap in the processor. */
export function multiply(
  { rows, columns, values }: PackedMatrix,
  vector: Readonly<Float64Array>,
  product: Float64Array,
): void {
  for (let i = 0; i < rows; i += 4) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let j = 0, at = i * columns; j < columns; j++, at++) {
      const v = vector[j];
      a += values[at] * v;
      b += values[at + columns] * v;
      c += values[at + 2 * columns] * v;
      d += values[at + 3 * columns] * v;
    }
    product[i] = a;
    if (i + 1 < rows) product[i + 1] = b;
    if (i + 2 < rows) product[i + 2] = c;
    if (i + 3 < rows) product[i + 3] = d;
  }
}

/** The matrix with rows and columns exchanged. */
export function transpose({ rows, columns, values }: PackedMatrix): PackedMatrix {
  return packMatrix(columns, rows, (j, i) => values[i * columns + j]);
}
