import { argmax, range, seededRandom } from "@lwpir/infotheory";
import { loadBackend, type Backend } from "@lwpir/models";
import {
  checkBudget,
  evaluate,
  priorOver,
  subsetsOf,
  type BitSource,
  type Budget,
  type Report,
  type Subset,
  type TableScheme,
} from "@lwpir/retrieval";
import { bestMixture, frontierOf, loadLinearSolver, type TableProblem } from "@lwpir/theory";
import { checkOptions, type TrainOptions } from "./options.ts";
import { DEFAULT_RECIPE, SHORT_RECIPE } from "./recipes.ts";
import { answersFor, polishRepertoire, rememberPlayed } from "./refine.ts";
import { withinBudget } from "./repair.ts";
import { tournament } from "./tournament.ts";
import { warmUp, type Repertoire } from "./warm-up.ts";

/** A learned scheme, with its exact figures. */
export interface Trained {
  readonly scheme: TableScheme;
  readonly report: Report;
  readonly backend: Backend;
}

/**
 * Learns a scheme for each budget, in one run that shares its work between them. Every scheme meets its budget under
 * exact evaluation. Nothing here consults the exact solver.
 */
export async function trainCurve(
  source: BitSource,
  wanted: readonly Budget[],
  options: TrainOptions = {},
): Promise<Trained[]> {
  const problem: TableProblem = { source, prior: priorOver(source.files, options.prior), code: "entropy" };
  const budgets = wanted.map((budget) => checkBudget(budget, problem.prior));
  checkOptions(problem, budgets, options);
  if (budgets.length === 0) return [];
  const random = seededRandom(options.seed ?? 0);
  const backend = await loadBackend(options.backend);
  const trained = (scheme: TableScheme): Trained => ({ scheme, report: evaluate(scheme), backend });
  const half = (done: number) => (fraction: number) => options.onProgress?.((done + fraction) / 2);

  const subsets = subsetsOf(source);
  const repertoires = await warmUp(subsets, random, half(0));
  const repertoireOf = ({ kind }: Subset): Repertoire => repertoires.get(kind) as Repertoire;
  const learned = subsets.flatMap((subset) =>
    answersFor(source, subset, repertoireOf(subset)).map(({ table }) => ({ files: subset.files, table })),
  );
  const { copies, play } = tournament(problem, learned, options, random);

  if (options.refine === false || options.privatizer) {
    const games = await play(
      budgets.flatMap((budget) => range(copies).map(() => budget)),
      DEFAULT_RECIPE,
      half(1),
    );
    return budgets.map((budget, b) => {
      const results = range(copies).map((r) => trained(withinBudget(problem, games[b * copies + r], budget)));
      return results[argmax(results.map(({ report }) => -report.rate))];
    });
  }

  // Mixing needs the game only for the answers that it finds, so one batch, spread along the curve, serves all of it.
  const spread = range(copies).map((r) => budgets[Math.floor(((r + 0.5) * budgets.length) / copies)]);
  const played = (await play(spread, SHORT_RECIPE, half(1))).flat().map(({ table }) => table);
  rememberPlayed(subsets, repertoireOf, played);
  repertoires.forEach(polishRepertoire);
  const menus = subsets.map((subset) => ({
    files: subset.files,
    answers: frontierOf(answersFor(source, subset, repertoireOf(subset))),
  }));
  const solve = await loadLinearSolver();
  return budgets.map((budget) => trained(bestMixture(solve, problem, menus, budget).scheme));
}

/** Learns one scheme of least rate within a budget. */
export async function trainScheme(source: BitSource, budget: Budget, options?: TrainOptions): Promise<Trained> {
  return (await trainCurve(source, [budget], options))[0];
}
