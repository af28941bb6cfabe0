import { sum, type Certificate } from "@lwpir/infotheory";
import { loadLinearSolver } from "../linear-program.ts";
import { provenAccuracy, type Witness } from "./dual.ts";
import { solveByLevelling, type Flows } from "./levelling.ts";
import {
  cheapestOutput,
  checkDistortion,
  figuresOf,
  instanceOf,
  leastDistortion,
  type GapFigures,
  type GapProblem,
  type Instance,
  type Privatizer,
} from "./problem.ts";
import { solveByProgram } from "./program.ts";

/** An optimal privatizer with its figures and its proof. */
export interface GapSolution extends GapFigures {
  readonly privatizer: Privatizer;
  /** Holds the least accuracy (balanced, if that was the goal): `privatizer` attains `upper`, and `witness` proves `lower`. */
  readonly certificate: Certificate;
  readonly witness: Witness;
}

/** The widest certificate that counts as a proof of optimality. */
const TOLERANCE = 1e-7;

/** Turns masses into chances. A pair (x, y) of no mass is released like the other rows of its x. */
function privatizerOf(instance: Instance, flows: Flows): Privatizer {
  const normalized = (masses: Map<number, number>): Map<number, number> => {
    const total = sum([...masses.values()]);
    return new Map([...masses].filter(([, mass]) => mass > 0).map(([output, mass]) => [output, mass / total]));
  };
  return flows.map((row, x) => {
    const chances = row.map(normalized);
    const pooled = new Map<number, number>();
    chances.forEach((release, y) =>
      release.forEach((chance, output) =>
        pooled.set(output, (pooled.get(output) ?? 0) + instance.joint[x][y] * chance),
      ),
    );
    const fallback = pooled.size > 0 ? normalized(pooled) : new Map([[cheapestOutput(instance, x), 1]]);
    return chances.map((release) => (release.size > 0 ? release : fallback));
  });
}

/**
 * The privatizer that minimises the MAP adversary's accuracy, Σ_x̂ max_y P(x̂, y), with an expected distortion of at
 * most `budget` (Huang, Kairouz, Chen, Sankar and Rajagopal 2017). Of those, it is one with the least distortion.
 * Throws rather than return an answer that its certificate does not prove to within 1e-7.
 */
export async function solveGap(problem: GapProblem, budget: number): Promise<GapSolution> {
  const instance = instanceOf(problem);
  checkDistortion(budget, leastDistortion(instance));
  const { flows, witness } =
    problem.distortion || problem.independent
      ? solveByProgram(await loadLinearSolver(), problem, instance, budget)
      : solveByLevelling(instance, budget);

  const privatizer = privatizerOf(instance, flows);
  const figures = figuresOf(instance, privatizer);
  const upper = problem.balanced ? figures.balancedAccuracy : figures.accuracy;
  const lower = provenAccuracy(problem, instance, witness, budget);
  if (!(Math.abs(upper - lower) <= TOLERANCE && figures.distortion <= budget + TOLERANCE * Math.max(1, budget))) {
    throw new Error(
      `the solution failed its check: accuracy ${upper} against a proven ${lower}, at distortion ${figures.distortion}`,
    );
  }
  return { ...figures, privatizer, witness, certificate: { lower: Math.min(lower, upper), upper } };
}
