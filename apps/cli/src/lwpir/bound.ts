import type { Certificate } from "@lwpir/infotheory";
import type { Budget, RateCode } from "@lwpir/retrieval";
import { exactSolver, tradeoff, type LeakageMetric, type Problem, type Tradeoff } from "@lwpir/theory";
import { saveScheme } from "../files.ts";
import { figure, print, table, type OutputOptions } from "../output.ts";
import { interval, leakageLabel, plotRates, provenSeries, someLeakages, spaced, spacedLeakages } from "./curves.ts";
import { readProblem, type ProblemOptions } from "./problem.ts";

interface Options extends OutputOptions, ProblemOptions, Partial<Budget> {
  readonly rate?: number;
  readonly metric: LeakageMetric;
  readonly code: RateCode;
  readonly out?: string;
  readonly plot?: string;
}

/** What a question adds to the JSON, and to the text for people. */
interface Reply {
  readonly json: object;
  readonly text: string;
}

const UNITS = {
  guess: "chance of a right guess",
  maximal: "bits of maximal leakage",
  mi: "bits of mutual information",
};

/** Measures a code that `design --source` builds, where it builds one. */
async function achievedRate(
  { source, files, length, prior, metric }: Problem,
  { leakage, distortion }: Budget,
): Promise<{ rate: number; distortion: number } | undefined> {
  if ((source?.kind !== "bernoulli" && source?.kind !== "gaussian") || prior || metric !== "guess") return undefined;
  const { achievedByDesign } = await import("@lwpir/theory/codes");
  return achievedByDesign({ source, files, length, leakage, target: { distortion } });
}

async function leastRate(bounds: Tradeoff, problem: Problem, budget: Budget): Promise<Reply> {
  const certificate = bounds.rate(budget);
  const achieved = await achievedRate(problem, budget);
  const maximalLeakage =
    problem.metric === "guess" && !problem.prior ? Math.max(0, Math.log2(budget.leakage * problem.files)) : undefined;
  const isLossless = problem.source?.kind !== "gaussian";
  const corner = (leakage: number): Certificate => bounds.rate({ leakage, distortion: bounds.distortions[0] });
  const corners = isLossless ? { wpir: corner(budget.leakage), pir: corner(bounds.leakages[0]) } : undefined;
  const rows = [
    [
      "least rate",
      interval(certificate),
      `bits per symbol of one file, proven, counted as ${problem.code === "prefix" ? "a prefix code" : "entropy"}`,
    ],
    achieved && [
      "achieved",
      achieved.rate,
      `coded bits at distortion ${figure(achieved.distortion)}, measured on a code from design --average`,
    ],
    corners && ["lossless", interval(corners.wpir), "at the same leakage (WPIR)"],
    corners && ["and private", interval(corners.pir), "with no leakage either (PIR)"],
    maximalLeakage !== undefined && ["leakage", Number(maximalLeakage.toFixed(9)), "bits, stated as maximal leakage"],
  ];
  return {
    json: { quantity: "rate", certificate, achieved, corners, maximalLeakage },
    text: table(rows.filter((row) => !!row)),
  };
}

function inverse(quantity: "distortion" | "leakage", certificate: Certificate, unit: string): Reply {
  return {
    json: { quantity, certificate },
    text: table([[`least ${quantity}`, interval(certificate), `${unit}, proven`]]),
  };
}

function grid(bounds: Tradeoff, leakages: readonly number[], distortions: readonly number[]): Reply {
  const rows = distortions.map((distortion) =>
    leakages.map((leakage) => ({ leakage, distortion, certificate: bounds.rate({ leakage, distortion }) })),
  );
  const cells =
    distortions.length === 1
      ? [["leakage", "rate"], ...rows[0].map(({ leakage, certificate }) => [leakage, interval(certificate)])]
      : [
          ["distortion", ...leakages.map(leakageLabel)],
          ...rows.map((row) => [row[0].distortion, ...row.map(({ certificate }) => interval(certificate))]),
        ];
  return {
    json: { quantity: "rate", points: rows.flat() },
    text: `Least rate, proven, in bits per symbol of one file:\n${table(cells)}`,
  };
}

/** The distortions of a curve. A Gaussian's starts above 0, where its rate is infinite. */
function distortionsOf(bounds: Tradeoff, { source }: Problem, count: number): number[] {
  return spaced(source?.kind === "gaussian" ? [0, bounds.distortions[1]] : bounds.distortions, count).slice(
    source?.kind === "gaussian" ? 1 : 0,
  );
}

async function reply(
  bounds: Tradeoff,
  problem: Problem,
  { leakage, distortion, rate, metric }: Options,
): Promise<Reply> {
  if (rate !== undefined) {
    if (leakage !== undefined && distortion === undefined)
      return inverse("distortion", bounds.distortion({ rate, leakage }), "per symbol");
    if (distortion !== undefined && leakage === undefined)
      return inverse("leakage", bounds.leakage({ rate, distortion }), UNITS[metric]);
    throw new RangeError("--rate needs exactly one of --leakage and --distortion, and asks for the least of the other");
  }
  if (distortion === undefined)
    return grid(
      bounds,
      leakage === undefined ? someLeakages(bounds.leakages) : [leakage],
      distortionsOf(bounds, problem, 11),
    );
  return leakage === undefined
    ? grid(bounds, spacedLeakages(bounds.leakages, 11), [distortion])
    : leastRate(bounds, problem, { leakage, distortion });
}

/** Runs `bound`. */
export async function bound(options: Options): Promise<void> {
  const { leakage, distortion, rate, metric, code, out, plot } = options;
  const { description, counts, bits, ...given } = await readProblem(options);
  const problem = { ...given.problem, metric, code };
  const bounds = await tradeoff(problem);
  const { json, text } = await reply(bounds, problem, options);

  if (out !== undefined) {
    if (leakage === undefined || distortion === undefined || rate !== undefined || metric !== "guess") {
      throw new RangeError("--out needs --leakage, as a chance of guessing, and --distortion");
    }
    if (problem.files * problem.length > 5)
      throw new RangeError("--out is for up to 4 bits, or 5 fair bits; use train or design");
    const { scheme } = (await exactSolver(bits(), problem))({ leakage, distortion });
    await saveScheme(out, scheme);
  }
  if (plot !== undefined) {
    const leakages = [...new Set([...someLeakages(bounds.leakages), leakage ?? bounds.leakages[1]])].sort(
      (a, b) => a - b,
    );
    const distortions = distortionsOf(bounds, problem, 41);
    // With many files the curves are orders of magnitude apart. A log axis cannot show the last point, at rate 0.
    const log = problem.files > 32;
    const series = leakages.flatMap((each) => provenSeries(bounds, each, log ? distortions.slice(0, -1) : distortions));
    await plotRates(plot, `The least rate at each leakage L (${UNITS[metric]})`, series, log);
  }
  const written = [out, plot].filter((path) => path !== undefined);
  print(
    options,
    { ...json, ...counts },
    `${description}.`,
    text,
    written.length > 0 && `Wrote ${written.join(" and ")}.`,
  );
}
