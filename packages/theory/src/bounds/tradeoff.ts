import {
  distribution,
  entropy,
  hammingDistortion,
  max,
  type Certificate,
  type Distribution,
  type DistortionMatrix,
} from "@lwpir/infotheory";
import { checkLeakage, priorOver, type BitSource, type Budget } from "@lwpir/retrieval";
import { exactSolver, type ProblemOptions } from "../exact/optimum.ts";
import { loadLinearSolver } from "../linear-program.ts";
import { finiteModel } from "./finite.ts";
import { gaussianModel } from "./gaussian.ts";
import { independentBounds, type RateBounds } from "./independent.ts";
import type { SourceModel } from "./model.ts";

/** Where the symbols of the files come from. */
export type Source =
  /** Independent bits, each 1 with probability `p`, under Hamming distortion. */
  | { readonly kind: "bernoulli"; readonly p: number }
  /** Independent normal numbers under squared error. */
  | { readonly kind: "gaussian"; readonly sigma: number }
  /** Independent outcomes, each a run of `symbols` symbols (default 1). `costs[x][y]` is a run's total distortion. */
  | {
      readonly kind: "finite";
      readonly probabilities: Distribution;
      readonly costs: DistortionMatrix;
      readonly symbols?: number;
    }
  /** A whole database of a few bits, whose files may be correlated. */
  | { readonly kind: "database"; readonly databases: BitSource["databases"] };

/** Leakage as the chance of a right guess, as maximal leakage in bits, or as mutual information in bits. */
export type LeakageMetric = "guess" | "maximal" | "mi";

/** A retrieval problem of any size. */
export interface Problem extends ProblemOptions {
  readonly files: number;
  /** Symbols in a file, or Infinity. */
  readonly length: number;
  /** Default: fair bits. */
  readonly source?: Source;
  /** Default: `"guess"`. */
  readonly metric?: LeakageMetric;
}

/** Proven bounds on each of rate (bits per symbol of a file), distortion and leakage, given the other two. */
export interface Tradeoff {
  /** From the least distortion that can be asked for to that of downloading nothing. */
  readonly distortions: readonly [number, number];
  /** From perfect privacy to none. */
  readonly leakages: readonly [number, number];
  rate(given: Budget): Certificate;
  distortion(given: { rate: number; leakage: number }): Certificate;
  leakage(given: { rate: number; distortion: number }): Certificate;
}

const MAX_FILES = 10_000_000;

function modelOf(source: Exclude<Source, { kind: "database" }>, { code = "entropy" }: Problem): SourceModel {
  if (source.kind === "gaussian") return gaussianModel(source.sigma, code);
  if (source.kind === "finite") return finiteModel(source.probabilities, source.costs, code);
  if (!(source.p >= 0 && source.p <= 1)) throw new RangeError(`probability is ${source.p}, but must be from 0 to 1`);
  return finiteModel(distribution([1 - source.p, source.p]), hammingDistortion(2), code);
}

async function boundsOf(problem: Problem, prior: Distribution): Promise<RateBounds & Pick<Tradeoff, "distortions">> {
  const { files, length, code, source = { kind: "bernoulli", p: 0.5 }, metric } = problem;
  if (source.kind === "database") {
    if (metric === "mi") throw new RangeError("mutual-information leakage needs independent files");
    const solve = await exactSolver({ files, length, databases: source.databases }, { prior, code });
    const at = (budget: Budget): Certificate =>
      solve({ ...budget, distortion: Math.min(1, budget.distortion) }).certificate;
    return { lower: (budget) => at(budget).lower, upper: (budget) => at(budget).upper, distortions: [0, 1 / 2] };
  }
  const run = (source.kind === "finite" && source.symbols) || 1;
  if (length % run > 0) throw new RangeError(`length is ${length}, but must be a multiple of ${run}`);
  const model = modelOf(source, problem);
  const bounds = independentBounds(await loadLinearSolver(), model, length / run, prior)[
    metric === "mi" ? "mi" : "guess"
  ];
  const perSymbol = (end: keyof Certificate) => (budget: Budget) =>
    bounds[end]({ ...budget, distortion: budget.distortion * run }) / run;
  return {
    lower: perSymbol("lower"),
    upper: perSymbol("upper"),
    distortions: [model.distortions[0] / run, model.distortions[1] / run],
  };
}

/** Where a falling function comes down to `target`: it is above at `before`, unless that is `from`, and not at `after`. */
function crossing(
  f: (x: number) => number,
  [from, to]: readonly [number, number],
  target: number,
): { before: number; after: number } {
  const reached = (x: number): boolean => f(x) <= target * (1 + 1e-9) + 1e-12;
  if (reached(from)) return { before: from, after: from };
  let [before, after] = [from, to];
  for (let step = 0; step < 60 && after - before > 1e-8 * after; step++) {
    const middle = before > 0 ? Math.sqrt(before * after) : after / 4;
    if (reached(middle)) after = middle;
    else before = middle;
  }
  return { before, after };
}

/** The rate-distortion-leakage trade-off of a problem, with budgets averaged over the queries. */
export async function tradeoff(problem: Problem): Promise<Tradeoff> {
  const { files, length, metric = "guess" } = problem;
  if (!(Number.isInteger(files) && files >= 1 && files <= MAX_FILES)) {
    throw new RangeError(`files is ${files}, but must be a whole number from 1 to ${MAX_FILES}`);
  }
  if (!(length >= 1 && (Number.isSafeInteger(length) || length === Infinity))) {
    throw new RangeError(`length is ${length}, but must be a whole number from 1, or infinite`);
  }
  const prior = priorOver(files, problem.prior);
  const blindGuess = max(prior);
  if (metric === "maximal" && blindGuess * files > 1 + 1e-9)
    throw new RangeError("maximal leakage needs a uniform prior");
  const { distortions, ...bounds } = await boundsOf(problem, prior);
  const leakages = ({ guess: [blindGuess, 1], maximal: [0, Math.log2(files)], mi: [0, entropy(prior)] } as const)[
    metric
  ];

  function checked({ distortion, leakage }: Budget): Budget {
    if (!(distortion >= distortions[0] * (1 - 1e-12))) {
      throw new RangeError(`distortion is ${distortion}, but must be at least ${distortions[0]}`);
    }
    if (metric === "guess") return { distortion, leakage: checkLeakage(leakage, prior) };
    if (!(leakage >= 0)) throw new RangeError(`leakage is ${leakage} bits, but must be at least 0`);
    const bits = Math.min(leakage, leakages[1]);
    return { distortion, leakage: metric === "mi" ? bits : Math.min(1, 2 ** bits / files) };
  }

  function inverse(budgetAt: (x: number) => Budget, span: readonly [number, number], rate: number): Certificate {
    if (!(rate >= 0)) throw new RangeError(`rate is ${rate}, but must be at least 0`);
    const [lower, upper] = [bounds.lower, bounds.upper].map((end) => (x: number) => end(checked(budgetAt(x))));
    const [impossible, known] = [lower(span[1]), upper(span[1])];
    if (known > rate * (1 + 1e-9) + 1e-12) {
      const cause =
        impossible > rate
          ? `no scheme meets this budget below ${impossible}`
          : `no scheme is known to meet this budget below ${known}`;
      throw new RangeError(`rate is ${rate}, but ${cause}`);
    }
    const { after } = crossing(upper, span, rate);
    return { lower: Math.min(after, crossing(lower, span, rate).before), upper: after };
  }

  return {
    distortions,
    leakages,
    rate(given) {
      const budget = checked(given);
      const [lower, upper] = [bounds.lower(budget), bounds.upper(budget)];
      if (lower > upper * (1 + 1e-7) + 1e-9) throw new Error(`the bounds ${lower} and ${upper} contradict each other`);
      return upper < 1e-13 ? { lower: 0, upper: 0 } : { lower: Math.min(lower, upper), upper };
    },
    distortion({ rate, leakage }) {
      const { lower, upper } = inverse((distortion) => ({ distortion, leakage }), distortions, rate);
      // A Gaussian's least distortion is only the least that can be asked for.
      return { lower: problem.source?.kind === "gaussian" && lower <= distortions[0] ? 0 : lower, upper };
    },
    leakage: ({ rate, distortion }) => inverse((leakage) => ({ distortion, leakage }), leakages, rate),
  };
}
