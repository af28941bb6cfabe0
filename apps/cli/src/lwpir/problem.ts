import { distribution, hammingDistortion } from "@lwpir/infotheory";
import { bernoulliSource, empiricalSource, type BitSource } from "@lwpir/retrieval";
import { bitBlock, type Problem, type Source } from "@lwpir/theory";
import type { CodeSource } from "@lwpir/theory/codes";
import { readRows } from "../files.ts";
import { readFilePrior } from "./prior.ts";
import { describeSamples, readSamples, type DataOptions, type Samples } from "./samples.ts";

/** The options that say what is retrieved. */
export interface ProblemOptions extends DataOptions {
  readonly files?: number;
  readonly length: number;
  readonly source?: CodeSource;
  readonly symbols?: string;
  readonly costs?: string;
}

/** A problem as the command line gives it. */
export interface GivenProblem {
  readonly problem: Problem & { readonly source: Source };
  /** In words. */
  readonly description: string;
  readonly counts?: Samples["counts"];
  /** The source as a table of databases. Throws unless it is a few bits. */
  bits(): BitSource;
}

async function readFiniteSource(symbols: string, costs?: string): Promise<Source> {
  const { readPrior } = await import("@lwpir/io/table");
  const probabilities = distribution((await readPrior(symbols)).weights);
  if (probabilities.length > 256)
    throw new RangeError(`${symbols} has ${probabilities.length} symbols, but may have at most 256`);
  return {
    kind: "finite",
    probabilities,
    costs: costs === undefined ? hammingDistortion(probabilities.length) : await readRows(costs),
  };
}

function sampledSource(files: number, length: number, samples: Samples): Source {
  if (length === Infinity) throw new RangeError("--data needs a finite --length");
  if (samples.columns !== length)
    return { kind: "database", databases: empiricalSource(files, length, samples).databases };
  return { kind: "finite", ...bitBlock(empiricalSource(1, length, samples).databases) };
}

const counted = (count: number, noun: string): string =>
  `${count === Infinity ? "infinitely many" : count} ${noun}${count === 1 ? "" : "s"}`;

/** Reads the files that the options name. */
export async function readProblem(options: ProblemOptions): Promise<GivenProblem> {
  const { length, symbols, costs, source: named = { kind: "bernoulli", p: 0.5 } } = options;
  if (costs !== undefined && symbols === undefined) throw new RangeError("--costs needs --symbols");
  const samples = await readSamples(options);
  const inRow = samples && samples.columns > length ? Math.ceil(samples.columns / length) : undefined;
  const prior = await readFilePrior(options, inRow ? (length === 1 ? "columns" : "unknown") : "nothing");
  const files = options.files ?? inRow ?? prior?.length ?? 2;
  const sized = (noun: string): string => `${counted(files, "file")} of ${counted(length, noun)}`;

  if (samples) {
    return {
      problem: { files, length, prior, source: sampledSource(files, length, samples) },
      description: `${sized("bit")}, from ${describeSamples(options, samples)}`,
      counts: samples.counts,
      bits: () => empiricalSource(files, length, samples),
    };
  }
  const source = symbols === undefined ? named : await readFiniteSource(symbols, costs);
  const description =
    source.kind === "bernoulli"
      ? source.p === 0.5
        ? sized("fair bit")
        : `${sized("bit")} with P(1) = ${source.p}`
      : source.kind === "gaussian"
        ? `${sized("Gaussian number")} with σ = ${source.sigma}`
        : `${sized("symbol")} from ${symbols}`;
  return {
    problem: { files, length, prior, source },
    description,
    bits() {
      if (source.kind !== "bernoulli")
        throw new RangeError("a table scheme is for bits: give bernoulli:P or --data, or use design");
      return bernoulliSource(files, length, source.p);
    },
  };
}
