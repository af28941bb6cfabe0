import { max, range } from "@lwpir/infotheory";
import { bernoulliSource } from "@lwpir/retrieval";
import { exactSolver } from "@lwpir/theory";
import { trainCurve } from "@lwpir/train";
import type { Context, Outcome } from "../suite.ts";
import { budgetGrid } from "./grid.ts";

const SIZES = [
  [2, 1, 21, 11],
  [3, 1, 11, 5],
  [4, 1, 11, 5],
  [2, 2, 11, 5],
];

/** Trains whole grids with default settings, and sets the worst point beside the proven optimum. */
export async function reachOptimum({ quick }: Context): Promise<Outcome> {
  const seeds = range(quick ? 1 : 5);
  const rows = [];
  for (const [files, length, distortions, leakages] of quick ? SIZES.slice(0, 2) : SIZES) {
    const source = bernoulliSource(files, length);
    const budgets = budgetGrid(files, distortions, leakages);
    const optima = budgets.map(await exactSolver(source));
    for (const loss of quick ? (["alpha"] as const) : (["mse", "ce", "alpha"] as const)) {
      const runs = [];
      for (const seed of seeds) runs.push(await trainCurve(source, budgets, { loss, seed }));
      const gaps = runs.flatMap((run) => run.map(({ report }, i) => report.rate - optima[i].certificate.lower));
      const excesses = runs.flatMap((run) =>
        run.flatMap(({ report }, i) => [
          report.distortion - budgets[i].distortion,
          report.leakage.guess - budgets[i].leakage,
        ]),
      );
      rows.push({
        files,
        bits: length,
        points: budgets.length,
        loss,
        seeds: seeds.join(" "),
        backend: runs[0][0].backend,
        "worst gap (bits)": max(gaps),
        "worst budget excess": max(excesses),
      });
    }
  }
  return { tables: [{ title: "Learned against proven optimum, fair bits, default settings", rows }] };
}
