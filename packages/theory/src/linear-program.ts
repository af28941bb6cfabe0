import { dot, max, type Certificate } from "@lwpir/infotheory";
import type { GLPK, LP } from "glpk.js/node";

/** One constraint: the row's weighted sum of variables stands in `relation` to `bound`. */
export interface Row {
  readonly relation: "<=" | "=" | ">=";
  readonly bound: number;
}

/** One non-negative variable: its cost, and its coefficient in each row where it appears (once). */
export interface Column {
  readonly cost: number;
  readonly entries: readonly (readonly [row: number, coefficient: number])[];
}

/** Minimise the total cost of non-negative variables, subject to the rows. */
export interface LinearProgram {
  readonly rows: readonly Row[];
  readonly columns: readonly Column[];
  /** A value that no variable of some optimal solution exceeds (default 1). Only the proof uses it. */
  readonly largest?: number;
  /** When to give up, since the simplex method can cycle for ever on a degenerate program (default 600). */
  readonly seconds?: number;
}

/** An optimal solution, checked independently of the solver. */
export interface Solution {
  readonly values: Float64Array;
  /** Each row's price: how much the optimum grows per unit of its bound. */
  readonly duals: Float64Array;
  /** `upper` is the cost of `values`; `lower` follows from `duals` by weak duality. */
  readonly certificate: Certificate;
}

/** Solves a linear program, or returns undefined if it is infeasible. Throws rather than return an unproven answer. */
export type LinearSolver = (program: LinearProgram) => Solution | undefined;

// GLPK's tolerances are an absolute 1e-7. Magnifying costs and variables makes them a relative 1e-10.
const MAGNIFY = 1000;
const TOLERANCE = 1e-7;

/** What the variable's cost exceeds its worth by, at these prices. A column with a negative one improves the solution. */
export function reducedCost({ cost, entries }: Column, duals: ArrayLike<number>): number {
  return entries.reduce((rest, [row, coefficient]) => rest - coefficient * duals[row], cost);
}

function checkFinite({ rows, columns }: LinearProgram): void {
  const finite =
    rows.every((row) => Number.isFinite(row.bound)) &&
    columns.every(({ cost, entries }) => Number.isFinite(cost) && entries.every(([, a]) => Number.isFinite(a)));
  if (!finite) throw new RangeError("a linear program's costs, coefficients and bounds must be finite");
}

/** The largest coefficient of each row, and the largest cost: what to divide them by. */
function scalesOf({ rows, columns }: LinearProgram): { row: number[]; cost: number } {
  const row = rows.map(() => 0);
  for (const { entries } of columns) for (const [i, a] of entries) row[i] = Math.max(row[i], Math.abs(a));
  return { row: row.map((scale) => scale || 1), cost: max(columns.map(({ cost }) => Math.abs(cost))) || 1 };
}

type Scales = ReturnType<typeof scalesOf>;

function toGlpk(glpk: GLPK, { rows, columns }: LinearProgram, scales: Scales): LP {
  const types = { "<=": glpk.GLP_UP, "=": glpk.GLP_FX, ">=": glpk.GLP_LO };
  const subjectTo = rows.map(({ relation, bound }, i): LP["subjectTo"][number] => {
    const scaled = (MAGNIFY * bound) / scales.row[i];
    return { name: `r${i}`, vars: [], bnds: { type: types[relation], lb: scaled, ub: scaled } };
  });
  const vars = columns.map(({ cost, entries }, j) => {
    const name = `x${j}`;
    for (const [i, a] of entries) if (a !== 0) subjectTo[i].vars.push({ name, coef: a / scales.row[i] });
    return { name, coef: (MAGNIFY * cost) / scales.cost };
  });
  return { name: "lp", objective: { direction: glpk.GLP_MIN, name: "cost", vars }, subjectTo };
}

function certify(program: LinearProgram, scales: Scales, values: Float64Array, duals: Float64Array): Certificate {
  const { rows, columns, largest = 1 } = program;
  const excess = rows.map((row) => -row.bound);
  let upper = 0;
  let lower = -dot(excess, duals);
  columns.forEach((column, j) => {
    for (const [i, a] of column.entries) excess[i] += a * values[j];
    upper += column.cost * values[j];
    lower += largest * Math.min(0, reducedCost(column, duals));
  });
  rows.forEach(({ relation }, i) => {
    const violation = { "<=": excess[i], "=": Math.abs(excess[i]), ">=": -excess[i] }[relation];
    if (violation > TOLERANCE * largest * scales.row[i])
      throw new Error(`GLPK's solution breaks row ${i} by ${violation}`);
  });
  if (!(upper - lower <= 10 * TOLERANCE * largest * scales.cost)) {
    throw new Error(`GLPK's solution is not optimal: it costs ${upper}, and its prices prove only ${lower}`);
  }
  return { lower: Math.min(lower, upper), upper };
}

function solve(glpk: GLPK, program: LinearProgram): Solution | undefined {
  checkFinite(program);
  if (program.columns.length === 0) throw new RangeError("a linear program needs at least one variable");
  const scales = scalesOf(program);
  // The presolver rounds small bounds away, and cannot tell infeasible from unbounded.
  const { result } = glpk.solve(toGlpk(glpk, program, scales), {
    presol: false,
    msglev: glpk.GLP_MSG_OFF,
    tmlim: program.seconds ?? 600,
  });
  if (result.status === glpk.GLP_NOFEAS) return undefined;
  if (result.status === glpk.GLP_UNBND) throw new RangeError("the linear program is unbounded");
  if (result.status !== glpk.GLP_OPT) throw new Error(`GLPK stopped without an optimum (status ${result.status})`);

  const values = Float64Array.from(program.columns, (_, j) => Math.max(0, result.vars[`x${j}`] / MAGNIFY));
  const duals = Float64Array.from(program.rows, ({ relation }, i) => {
    const price = ((result.dual?.[`r${i}`] ?? 0) * scales.cost) / (MAGNIFY * scales.row[i]);
    // Weak duality needs the right sign, so rounding noise on the wrong side is dropped.
    return { "<=": Math.min(0, price), "=": price, ">=": Math.max(0, price) }[relation];
  });
  return { values, duals, certificate: certify(program, scales, values, duals) };
}

let loaded: Promise<GLPK> | undefined;

/** Loads GLPK, once, and returns a synchronous solver. Importing this package does not load it. */
export async function loadLinearSolver(): Promise<LinearSolver> {
  const glpk = await (loaded ??= import("glpk.js/node").then((module) => module.default()));
  return (program) => solve(glpk, program);
}
