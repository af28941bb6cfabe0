import { join } from "node:path";
import { channelFromRows, guessingProbability, max, normalize, sum, type Channel } from "@lwpir/infotheory";
import { checkBudget, priorOver, type Budget } from "@lwpir/retrieval";
import { hasExactOptimum, tradeoff } from "@lwpir/theory";
import type { Trained, TrainOptions } from "@lwpir/train";
import { readRows, saveScheme } from "../files.ts";
import { figure, print, table, type OutputOptions } from "../output.ts";
import { checkWritable } from "../paths.ts";
import { withProgress } from "../progress.ts";
import { interval, leakageLabel, plotRates, provenSeries, someLeakages, spaced } from "./curves.ts";
import { readProblem, type ProblemOptions } from "./problem.ts";
import { reportTable } from "./report.ts";

interface Options
  extends
    OutputOptions,
    ProblemOptions,
    Pick<TrainOptions, "loss" | "alpha" | "queries" | "refine" | "seed" | "backend"> {
  readonly leakage?: readonly number[];
  readonly distortion?: readonly number[];
  readonly privatizer?: string;
  readonly out?: string;
  readonly plot?: string;
}

async function readPrivatizer(path: string): Promise<Channel> {
  return channelFromRows(
    (await readRows(path)).map((row, m) => {
      if (Math.abs(sum(row) - 1) > 0.01)
        throw new RangeError(`row ${m + 1} of ${path} sums to ${sum(row)}, but must sum to 1`);
      return normalize(row);
    }),
  );
}

async function save(out: string, budgets: readonly Budget[], results: readonly Trained[]): Promise<void> {
  if (results.length === 1) return saveScheme(out, results[0].scheme);
  for (const [i, { leakage, distortion }] of budgets.entries()) {
    await saveScheme(join(out, `L${figure(leakage)}-D${figure(distortion)}.json`), results[i].scheme);
  }
}

/** Runs `train`. */
export async function train(options: Options): Promise<void> {
  const { problem, description, counts, bits } = await readProblem(options);
  const source = bits();
  const prior = priorOver(source.files, problem.prior);
  const privatizer = options.privatizer === undefined ? undefined : await readPrivatizer(options.privatizer);
  const leakages =
    options.leakage ?? (privatizer ? [guessingProbability(prior, privatizer)] : someLeakages([max(prior), 1]));
  const distortions = options.distortion ?? spaced([0, 1 / 2], 11);
  const budgets = leakages.flatMap((leakage) =>
    distortions.map((distortion) => checkBudget({ leakage, distortion }, prior)),
  );

  if (options.out !== undefined) checkWritable(options.out, budgets.length > 1 ? "folder" : "file");
  const { trainCurve } = await import("@lwpir/train");
  const results = await withProgress("Training", (onProgress) =>
    trainCurve(source, budgets, { ...options, prior, privatizer, onProgress }),
  );
  if (options.out !== undefined) await save(options.out, budgets, results);

  const bounds = problem.source.kind !== "database" || hasExactOptimum(source) ? await tradeoff(problem) : undefined;
  const points = budgets.map((budget, i) => ({ ...results[i].report, budget, optimum: bounds?.rate(budget) }));
  const curves = leakages.map((_, l) => points.slice(l * distortions.length, (l + 1) * distortions.length));
  if (options.plot !== undefined) {
    const series = leakages.flatMap((leakage, l) => [
      ...(bounds ? provenSeries(bounds, leakage, spaced([0, 1 / 2], 121)) : []),
      {
        name: leakageLabel(leakage),
        kind: "dots",
        points: curves[l].map(({ budget, rate }) => [budget.distortion, rate] as const),
      } as const,
    ]);
    await plotRates(
      options.plot,
      bounds ? "Learned schemes (dots) and the proven optimum (lines)" : "Learned schemes",
      series,
    );
  }

  const [{ scheme, backend }] = results;
  const curveTable = (): string =>
    table([
      ["", ...leakages.flatMap((leakage) => [leakageLabel(leakage), ""])],
      ["distortion", ...leakages.flatMap(() => ["learned", "optimal"])],
      ...distortions.map((distortion, d) => [
        distortion,
        ...curves.flatMap((curve) => [
          Number(curve[d].rate.toFixed(8)),
          curve[d].optimum ? interval(curve[d].optimum) : "unknown",
        ]),
      ]),
    ]);
  const written = [options.out, options.plot].filter((path) => path !== undefined);
  print(
    options,
    { ...(points.length === 1 ? points[0] : { points }), code: scheme.code, backend, ...counts },
    `${description}. Trained on the ${backend} backend.`,
    points.length === 1
      ? reportTable(scheme, points[0], points[0].optimum)
      : `Rate in bits per bit of the file, counted as entropy:\n${curveTable()}`,
    written.length > 0 && `Wrote ${written.join(" and ")}.`,
  );
}
