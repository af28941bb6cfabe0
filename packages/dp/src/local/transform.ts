import { popcount } from "@lwpir/infotheory";

/** 1 where the Hadamard matrix has −1 in this row and column, and 0 where it has +1. */
export function parity(row: number, column: number): number {
  return popcount(row & column) & 1;
}

/** Multiplies `size` values from `start` by the Hadamard matrix, in place and in size·log₂(size) additions. */
export function hadamardTransform(values: Float64Array, start: number, size: number): void {
  for (let half = 1; half < size; half *= 2) {
    for (let block = start; block < start + size; block += 2 * half) {
      for (let i = block; i < block + half; i++) {
        const other = values[i + half];
        values[i + half] = values[i] - other;
        values[i] += other;
      }
    }
  }
}
