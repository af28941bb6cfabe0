import { seededRandom, type Joint } from "@lwpir/infotheory";
import { agglomerate, clustersAfter, type MergeRule } from "./merge.ts";
import {
  clusterOf,
  evaluate,
  problemOf,
  ROUNDING,
  spareBits,
  tableOf,
  type Candidate,
  type Problem,
  type Roles,
} from "./problem.ts";
import { searchRandomised } from "./randomised.ts";
import { releaseOf, type Release } from "./release.ts";

/** How to search. */
export interface SearchOptions {
  /** "greedy" only merges values. "best", the default, also searches randomised mechanisms, and keeps the better. */
  readonly method?: "best" | "greedy";
  /** Seeds the search (default 1). It has no bearing on the randomness that a mechanism uses when it is applied. */
  readonly seed?: number;
  /** Told the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** A mechanism and its exact figures. They are achieved, and not proven optimal. */
export interface Funnel extends Release {
  /** I(X; U, Z), in bits. */
  readonly utilityBits: number;
  /** I(Y; U, Z), in bits. */
  readonly leakageBits: number;
}

/** Whether `method` asks for the randomised search. */
export function isBest(method: SearchOptions["method"] = "best"): boolean {
  if (method !== "best" && method !== "greedy")
    throw new RangeError(`method is "${method}", but must be best or greedy`);
  return method === "best";
}

/** The least leakage that the search finds for one release that keeps `utilityBits`. */
export async function solve(problem: Problem, utilityBits: number, options: SearchOptions): Promise<Candidate> {
  const budget = spareBits("utility", utilityBits, problem.publicBits);
  const merged = (score: MergeRule["score"]): Candidate =>
    evaluate(problem, clustersAfter(problem, agglomerate(problem, { spends: "public", budget, score })));
  const searchMore = isBest(options.method);
  const greedy = merged((_, privateLoss) => privateLoss);
  const floor = evaluate(problem, [clusterOf(problem.inputs)]).leakageBits;
  if (!searchMore || budget <= ROUNDING || greedy.leakageBits <= floor + ROUNDING) return greedy;

  const { loadLinearSolver } = await import("@lwpir/theory");
  const tools = {
    solve: await loadLinearSolver(),
    random: seededRandom(options.seed ?? 1),
    report: options.onProgress ?? (() => {}),
  };
  const rivals = [
    merged((publicLoss, privateLoss) => privateLoss / (publicLoss + ROUNDING)),
    evaluate(problem, searchRandomised(problem, budget, tools)),
  ];
  return rivals
    .filter((rival) => rival.utilityBits >= utilityBits - ROUNDING)
    .reduce((best, rival) => (rival.leakageBits < best.leakageBits - ROUNDING ? rival : best), greedy);
}

/**
 * The privacy funnel: minimise I(Y; U, Z) over mechanisms P(U | X), subject to I(X; U, Z) ≥ `utilityBits`.
 *
 * The greedy method makes the merge of two outputs that lowers the leakage most, while one is allowed (Makhdoumi et al.
 * 2014). With side information Z that is merge-and-search (Moraffah and Sankar 2015). Several public axes count as one,
 * whose values are numbered row-major.
 */
export async function privacyFunnel(
  joint: Joint,
  roles: Roles,
  utilityBits: number,
  options: SearchOptions = {},
): Promise<Funnel> {
  const table = tableOf(joint, roles);
  const { outputs, ...figures } = await solve(problemOf(table), utilityBits, options);
  return { ...releaseOf(outputs, table.shape[0]), ...figures };
}
