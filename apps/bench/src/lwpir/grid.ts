import { range } from "@lwpir/infotheory";
import type { Budget } from "@lwpir/retrieval";

/** Evenly spaced budgets: distortion from 0 to 1/2, and leakage from 1/files to 1. */
export function budgetGrid(files: number, distortions: number, leakages: number): Budget[] {
  return range(distortions).flatMap((i) =>
    range(leakages).map((j) => ({
      distortion: i / (distortions - 1) / 2,
      leakage: 1 - ((1 - 1 / files) * j) / (leakages - 1),
    })),
  );
}
