import {
  argmax,
  guessingProbability,
  range,
  seededRandom,
  shuffle,
  type Channel,
  type Distribution,
} from "@lwpir/infotheory";
import { loadBackend, type AdversaryLoss, type Backend } from "@lwpir/models";
import {
  checkBudget,
  evaluate,
  priorOver,
  subsetsOf,
  type BitSource,
  type Budget,
  type Report,
  type Subset,
  type TableQuery,
  type TableScheme,
} from "@lwpir/retrieval";
import { bestMixture, loadLinearSolver, type TableProblem } from "@lwpir/theory";
import type { ProgressListener } from "../game/game.ts";
import { inStages } from "../game/progress.ts";
import { playContest } from "./contest.ts";
import { DEFAULT_RECIPE } from "./recipes.ts";
import { answersFor, menusOf, polishRepertoire, rememberPlayed } from "./refine.ts";
import { withinBudget } from "./repair.ts";
import { MAX_WEIGHTS, warmUp, type Repertoire } from "./warm-up.ts";

/** Choices for training. All have defaults. */
export interface TrainOptions {
  /** The probability that each file is the wanted one (default uniform). */
  readonly prior?: Distribution;
  /** The adversary's loss (default `"alpha"`). */
  readonly loss?: AdversaryLoss;
  /** The α of that loss, above 1 (default 10). */
  readonly alpha?: number;
  /** Queries in the game, up to 64. By default there is one for each answer worth giving, as far as memory allows. */
  readonly queries?: number;
  /** A P(query | file) to keep while the answers learn. The result is then the game's own. */
  readonly privatizer?: Channel;
  /** Whether to polish the learned answers and let a linear program mix them (default true). */
  readonly refine?: boolean;
  /** One seed gives one result on one backend (default 0). */
  readonly seed?: number;
  /** Default: see `loadBackend`. */
  readonly backend?: Backend;
  readonly onProgress?: ProgressListener;
}

/** A learned scheme, with its exact figures. */
export interface Trained {
  readonly scheme: TableScheme;
  readonly report: Report;
  readonly backend: Backend;
}

const MAX_QUERIES = 64;
const REPLICAS = 32;

function checkOptions({ source, prior }: TableProblem, budgets: readonly Budget[], options: TrainOptions): void {
  const { privatizer, queries = privatizer?.outputs ?? 1, alpha = 10, loss = "alpha" } = options;
  if (!["mse", "ce", "alpha"].includes(loss)) throw new RangeError(`loss is ${loss}, but must be mse, ce or alpha`);
  if (!(alpha > 1 && alpha < Infinity)) throw new RangeError(`α is ${alpha}, but must be finite and above 1`);
  const most = Math.min(MAX_QUERIES, (2 * MAX_WEIGHTS) / source.databases.length ** 2);
  if (!(Number.isInteger(queries) && queries >= 1 && queries <= most)) {
    throw new RangeError(`there are ${queries} queries, but a database of this size allows from 1 to ${most}`);
  }
  if (!privatizer) return;
  if (privatizer.inputs !== source.files || privatizer.outputs !== queries) {
    throw new RangeError(
      `the privatizer is ${privatizer.inputs} × ${privatizer.outputs}, but must be ${source.files} files × ${queries} queries`,
    );
  }
  const leakage = guessingProbability(prior, privatizer);
  if (budgets.some((budget) => leakage > budget.leakage + 1e-6)) {
    throw new RangeError(`the privatizer leaks ${leakage}, so the leakage budget must be from that to 1`);
  }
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
  const { loss = "alpha", alpha, privatizer, seed = 0, onProgress } = options;
  const refine = (options.refine ?? true) && !privatizer;
  const random = seededRandom(seed);
  const backend = await loadBackend(options.backend);
  const trained = (scheme: TableScheme): Trained => ({ scheme, report: evaluate(scheme), backend });

  const subsets = subsetsOf(source);
  const warmUpShare = refine ? 0.6 : 0.2;
  const repertoires = await warmUp(subsets, random, (fraction) => onProgress?.(warmUpShare * fraction));
  const repertoireOf = ({ kind }: Subset): Repertoire => repertoires.get(kind) as Repertoire;

  const learned = subsets.flatMap((subset) =>
    answersFor(source, subset, repertoireOf(subset)).map(({ table }) => table),
  );
  const pool = [...new Map(learned.map((table) => [table.join(), table])).values()];
  const capacity = MAX_WEIGHTS / source.databases.length ** 2;
  const queries = options.queries ?? privatizer?.outputs ?? Math.min(pool.length, capacity, MAX_QUERIES);
  const perBatch = Math.max(1, Math.floor(capacity / queries));
  const startingTables = (): (readonly number[])[] => {
    const order = shuffle([...pool], random);
    return range(queries).map((q) => order[privatizer ? random.below(order.length) : q % order.length]);
  };

  // Refining needs the game only for the answers that it finds, so one batch serves a whole curve.
  const copies = Math.min(privatizer ? 1024 : REPLICAS, perBatch);
  const replicas = refine
    ? range(copies).map((r) => budgets[Math.floor(((r + 0.5) * budgets.length) / copies)])
    : budgets.flatMap((budget) => range(copies).map(() => budget));
  const batches = range(Math.ceil(replicas.length / perBatch)).map((i) =>
    replicas.slice(i * perBatch, (i + 1) * perBatch),
  );
  const stages = batches.map((batch) => ({
    work: batch.length,
    run: (report: ProgressListener) =>
      playContest(
        problem,
        { recipe: DEFAULT_RECIPE, budgets: batch, queries, start: batch.map(startingTables), loss, alpha, privatizer },
        random,
        report,
      ),
  }));
  const played: TableQuery[][] = (
    await inStages(stages, (fraction) => onProgress?.(warmUpShare + (1 - warmUpShare) * fraction))
  ).flat();

  if (!refine) {
    return budgets.map((budget, b) => {
      const results = played
        .slice(b * copies, (b + 1) * copies)
        .map((game) => trained(withinBudget(problem, game, budget)));
      return results[argmax(results.map(({ report }) => -report.rate))];
    });
  }
  rememberPlayed(
    subsets,
    repertoireOf,
    played.flat().map(({ table }) => table),
  );
  repertoires.forEach(polishRepertoire);
  const [solve, menus] = [await loadLinearSolver(), menusOf(source, subsets, repertoireOf)];
  return budgets.map((budget) => trained(bestMixture(solve, problem, menus, budget).scheme));
}

/** Learns one scheme of least rate within a budget. */
export async function trainScheme(source: BitSource, budget: Budget, options?: TrainOptions): Promise<Trained> {
  return (await trainCurve(source, [budget], options))[0];
}
