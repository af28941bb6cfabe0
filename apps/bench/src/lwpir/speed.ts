import { max } from "@lwpir/infotheory";
import { isNativeBuilt } from "@lwpir/models";
import { bernoulliSource, type Budget } from "@lwpir/retrieval";
import { twoBitRate } from "@lwpir/theory";
import { trainByThesisRecipe, trainCurve, type Trained } from "@lwpir/train";
import { runCli, timed } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";
import { budgetGrid } from "./grid.ts";

async function againstThesis(quick: boolean): Promise<ResultTable> {
  const source = bernoulliSource(2, 1);
  const row = (
    method: string,
    budgets: Budget[],
    { result, seconds }: { result: Trained[]; seconds: number },
  ): ResultTable["rows"][number] => {
    const gaps = result.map(({ report }, i) => report.rate - twoBitRate(budgets[i]));
    return {
      method,
      backend: result[0].backend,
      points: budgets.length,
      "seconds a point": seconds / budgets.length,
      "points within 0.001 bit": gaps.filter((gap) => gap <= 1e-3).length,
      "worst gap (bits)": max(gaps),
    };
  };
  const curve = budgetGrid(2, 21, 4).filter(({ leakage }) => Math.abs(leakage - 2 / 3) < 1e-9);
  const grid = budgetGrid(2, 21, 11);
  const sample = curve.filter((_, i) => i % (quick ? 20 : 4) === 2);
  await trainCurve(source, sample); // Neither side should pay for loading and compiling.
  const thesis = await timed(async () => {
    const results = [];
    for (const budget of sample) results.push(await trainByThesisRecipe(source, budget));
    return results;
  });
  return {
    title: "Time to the optimum for two one-bit files, in one process",
    rows: [
      row("thesis's recipe, L = 2/3", sample, thesis),
      row("ours, the curve at L = 2/3", curve, await timed(() => trainCurve(source, curve))),
      row("ours, a 21 × 11 grid", grid, await timed(() => trainCurve(source, grid))),
    ],
  };
}

const JOBS = {
  "one two-bit point": "--files 2 --leakage 2/3 --distortion 0.25",
  "an 11 × 5 four-bit grid": "--files 4 --leakage 1/4,7/16,5/8,13/16,1",
  "one eight-bit point": "--files 4 --length 2 --leakage 1/3 --distortion 0.15",
};

/** Times `train` beside the thesis's recipe, and as a whole process on each backend. */
export async function trainingSpeed({ quick }: Context): Promise<Outcome> {
  const rows = [];
  for (const [job, args] of Object.entries(JOBS).slice(0, quick ? 1 : undefined)) {
    for (const backend of isNativeBuilt() ? ["native", "wasm"] : ["wasm"]) {
      const { seconds, megabytes } = await runCli(["train", ...args.split(" "), "--backend", backend]);
      rows.push({ job, backend, seconds, "peak MB": megabytes });
    }
  }
  return { tables: [await againstThesis(quick), { title: "lwpir train, as a whole process", rows }] };
}
