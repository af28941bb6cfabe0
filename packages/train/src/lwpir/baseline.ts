import { seededRandom } from "@lwpir/infotheory";
import { loadBackend } from "@lwpir/models";
import { checkBudget, evaluate, priorOver, type BitSource, type Budget } from "@lwpir/retrieval";
import { playContest } from "./contest.ts";
import type { TrainOptions } from "./options.ts";
import { THESIS_RECIPE } from "./recipes.ts";
import { withinBudget } from "./repair.ts";
import type { Trained } from "./train.ts";

/**
 * Trains as the thesis does, for comparison: one replica from a random start, with four queries, fixed penalty weights
 * and its learning rates. The result is then brought within the budget, like any other.
 */
export async function trainByThesisRecipe(
  source: BitSource,
  budget: Budget,
  { loss = "mse", seed = 0 }: Pick<TrainOptions, "loss" | "seed"> = {},
): Promise<Trained> {
  const problem = { source, prior: priorOver(source.files), code: "entropy" } as const;
  const contest = { recipe: THESIS_RECIPE, budgets: [checkBudget(budget, problem.prior)], queries: 4, loss };
  const backend = await loadBackend();
  const [queries] = await playContest(problem, contest, seededRandom(seed));
  const scheme = withinBudget(problem, queries, budget);
  return { scheme, report: evaluate(scheme), backend };
}
