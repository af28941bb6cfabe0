import { guessingProbability, type Channel, type Distribution } from "@lwpir/infotheory";
import type { AdversaryLoss, Backend } from "@lwpir/models";
import type { Budget } from "@lwpir/retrieval";
import type { TableProblem } from "@lwpir/theory";
import type { ProgressListener } from "../game/game.ts";
import { MAX_WEIGHTS } from "./warm-up.ts";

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

/** The most queries in a game. */
export const MAX_QUERIES = 64;

/** Throws, before any training, unless the options suit the problem. */
export function checkOptions({ source, prior }: TableProblem, budgets: readonly Budget[], options: TrainOptions): void {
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
