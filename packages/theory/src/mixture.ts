import { range, type Certificate, type Distribution } from "@lwpir/infotheory";
import {
  checkBudget,
  tableScheme,
  type BitSource,
  type Budget,
  type RateCode,
  type TableScheme,
} from "@lwpir/retrieval";
import { generateColumns } from "./column-generation.ts";
import { STEEPEST, type Frontier, type Point } from "./frontier.ts";
import { reducedCost, type Column, type LinearSolver, type Row } from "./linear-program.ts";

/** A way to answer, with its rate and distortion per bit of the files that it is for. */
export interface AnswerTable extends Point {
  /** The reconstruction of each database. */
  readonly table: readonly number[];
}

/** The answers on offer to a query that hides the wanted file among `files`. One of them must be lossless. */
export interface Menu {
  readonly files: readonly number[];
  readonly answers: Frontier<AnswerTable>;
}

/** A retrieval problem over a few bits. */
export interface TableProblem {
  readonly source: BitSource;
  /** The probability that each file is the wanted one. */
  readonly prior: Distribution;
  readonly code: RateCode;
}

type QueryColumn = Column & { readonly files: readonly number[]; readonly table: readonly number[] };

/** Shares below this are the solver's rounding noise. */
const NEGLIGIBLE = 1e-11;

function schemeOf(
  { source, prior, code }: TableProblem,
  parts: readonly { column: QueryColumn; share: number }[],
): TableScheme {
  // Queries with one answer become one query, which can only leak less.
  const queries = new Map<string, { weights: Float64Array; table: readonly number[] }>();
  function send(table: readonly number[], files: readonly number[], weight: number): void {
    const query = queries.get(table.join()) ?? { weights: new Float64Array(source.files), table };
    for (const m of files) query.weights[m] += weight;
    queries.set(table.join(), query);
  }
  const used = parts.filter(({ share }) => share > NEGLIGIBLE);
  for (const { column, share } of used) send(column.table, column.files, share / column.files.length);
  // Whoever wants a file that the prior rules out should still get it.
  const unwanted = range(source.files).filter((m) => used.every(({ column }) => !column.files.includes(m)));
  send(range(source.databases.length), unwanted, 1);
  return tableScheme(source, prior, [...queries.values()], code);
}

/**
 * The least-rate scheme that mixes the menus' answers within the budget. The certificate holds that rate, in bits per
 * bit of a file.
 *
 * Any query's posterior splits into layers that are each uniform on a subset of the files, and rate, distortion and
 * guessing probability all add over the layers. So it is enough to choose a share for each (subset, answer).
 */
export function bestMixture(
  solve: LinearSolver,
  problem: TableProblem,
  menus: readonly Menu[],
  budget: Budget,
): { scheme: TableScheme; certificate: Certificate } {
  const { leakage, distortion } = checkBudget(budget, problem.prior);
  const rows: Row[] = [
    { relation: "<=", bound: distortion },
    { relation: "<=", bound: leakage },
    ...Array.from(problem.prior, (bound): Row => ({ relation: "=", bound })),
  ];
  const columnsAt = (distortionPrice: number): QueryColumn[] =>
    menus.map(({ files, answers }) => {
      const size = files.length;
      const { rate, distortion, table } = answers(distortionPrice / size);
      const entries = [[0, distortion], [1, 1 / size], ...files.map((m) => [2 + m, 1 / size] as const)] as const;
      return { cost: size * rate, entries, files, table };
    });

  const { parts, certificate } = generateColumns(solve, {
    rows,
    start: columnsAt(STEEPEST),
    price(duals) {
      const columns = columnsAt(-duals[0]);
      return { columns, floor: Math.min(...columns.map((column) => reducedCost(column, duals))) };
    },
  });
  return { scheme: schemeOf(problem, parts), certificate: { ...certificate, lower: Math.max(0, certificate.lower) } };
}
