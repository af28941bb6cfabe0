import {
  entropy,
  guessingProbabilityBounds,
  max,
  normalize,
  type Certificate,
  type Distribution,
} from "@lwpir/infotheory";
import type { Budget } from "@lwpir/retrieval";
import type { LinearSolver } from "../linear-program.ts";
import type { SourceModel } from "./model.ts";
import { demandsOf } from "./popularity.ts";
import { everythingProgram, guessProgram, informationProgram, missingCrowds, posteriorProgram } from "./programs.ts";
import { leastRate, type SizeProgram } from "./sizes.ts";

/** Each end of the interval that holds the least rate, in bits per symbol, as a function of a valid budget. */
export type RateBounds = Record<keyof Certificate, (budget: Budget) => number>;

/** Bounds for independent files of `length` symbols each, under either measure of leakage. */
export function independentBounds(
  solve: LinearSolver,
  model: SourceModel,
  length: number,
  popularity: Distribution,
): Record<"guess" | "mi", RateBounds> {
  // A file that nobody wants need never be asked for.
  const prior = popularity.includes(0) ? normalize(popularity.filter((p) => p > 0)) : popularity;
  const [files, uncertainty, blindGuess] = [prior.length, entropy(prior), max(prior)];
  const { necessary, sufficient } = demandsOf(prior);
  const widest = model.distortions[1] - model.unavoidable;

  function run(program: SizeProgram, side: "converse" | "achievable", symbols: number, budget: Budget): Certificate {
    const distortion = Math.max(0, Math.min(widest, budget.distortion - model.unavoidable));
    const allowance = { distortion, scale: Math.max(distortion, 1e-4 * widest) || 1 };
    return leastRate(solve, program, (size) => model[side](size * symbols), allowance);
  }
  const achieved = (program: SizeProgram, budget: Budget): number => run(program, "achievable", length, budget).upper;
  // The limit holds at every length, and is known more finely than what the length adds to it.
  const proven = (program: SizeProgram, budget: Budget, lengths = [length, Infinity]): number =>
    Math.max(0, ...[...new Set(lengths)].map((symbols) => run(program, "converse", symbols, budget).lower));

  const guess: RateBounds = {
    lower: (budget) => proven(guessProgram(files, necessary, budget.leakage), budget),
    upper: (budget) => achieved(guessProgram(files, sufficient, budget.leakage), budget),
  };
  const mi: RateBounds = {
    lower(budget) {
      const { leakage, distortion } = budget;
      const implied = Math.max(blindGuess, guessingProbabilityBounds(Math.max(0, uncertainty - leakage), files).upper);
      return Math.max(
        guess.lower({ distortion, leakage: implied }),
        proven(posteriorProgram(files, uncertainty, leakage), budget, [Infinity]),
        // A lossless answer holds every file that the query leaves possible, so uniform subsets lose nothing.
        distortion <= model.unavoidable ? proven(informationProgram(files, [], uncertainty, leakage), budget) : 0,
      );
    },
    upper(budget) {
      const program = informationProgram(files, sufficient, uncertainty, budget.leakage);
      // The solver's tolerance would pass for a budget this small, and let it drop the rarest files.
      if (budget.leakage < 1e-7) return achieved(everythingProgram(files), budget);
      const missing = model.blind < Infinity ? missingCrowds(files, sufficient, uncertainty, model.blind) : [];
      return achieved({ ...program, others: [...program.start, ...missing] }, budget);
    },
  };
  return { guess, mi };
}
