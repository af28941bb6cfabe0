import type { Certificate, Distribution } from "@lwpir/infotheory";
import {
  liftTable,
  priorOver,
  subsetsOf,
  type BitSource,
  type Budget,
  type RateCode,
  type TableScheme,
} from "@lwpir/retrieval";
import type { Frontier } from "../frontier.ts";
import { loadLinearSolver } from "../linear-program.ts";
import { bestMixture, type Menu } from "../mixture.ts";
import { bitBlock, optimalQuantizers, type Quantizer } from "./quantizers.ts";

/** The least rate of any scheme within a budget. */
export interface Optimum {
  /** Holds that rate, in bits per bit of a file. Its ends meet but for rounding. */
  readonly certificate: Certificate;
  /** A scheme that attains it. */
  readonly scheme: TableScheme;
}

/** The parts of a problem that have a default. */
export interface ProblemOptions {
  /** The probability that each file is the wanted one (default uniform). */
  readonly prior?: Distribution;
  /** How the rate is counted (default entropy). */
  readonly code?: RateCode;
}

/** Whether `exactSolver` takes this source: any of up to 4 bits or 16 possible databases, or 5 fair bits. */
export function hasExactOptimum(source: BitSource): boolean {
  return optimalQuantizers(bitBlock(source.databases), "entropy") !== undefined;
}

/** A function from budgets to the proven optimum. It keeps what it has found, so a curve costs little more than a point. */
export async function exactSolver(
  source: BitSource,
  { prior, code = "entropy" }: ProblemOptions = {},
): Promise<(budget: Budget) => Optimum> {
  const problem = { source, prior: priorOver(source.files, prior), code };
  const byKind = new Map<string, Frontier<Quantizer>>();
  const menus = subsetsOf(source).map((subset): Menu => {
    const quantizers = byKind.get(subset.kind) ?? optimalQuantizers(bitBlock(subset.blocks), code);
    if (!quantizers) {
      const bits = source.files * source.length;
      throw new RangeError(
        `the exact optimum is for sources of up to 4 bits, or 5 fair bits, but this one has ${bits}`,
      );
    }
    byKind.set(subset.kind, quantizers);
    return {
      files: subset.files,
      answers(slope) {
        const quantizer = quantizers(slope);
        return { ...quantizer, table: liftTable(source, subset, quantizer.table) };
      },
    };
  });
  const solve = await loadLinearSolver();
  return (budget) => bestMixture(solve, problem, menus, budget);
}
