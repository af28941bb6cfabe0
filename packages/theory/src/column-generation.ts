import { dot, type Certificate } from "@lwpir/infotheory";
import { reducedCost, type Column, type LinearSolver, type Row, type Solution } from "./linear-program.ts";

/** The columns that look best at some prices, and a proven floor under the reduced cost of every column. */
export interface Offer<C extends Column> {
  readonly columns: readonly C[];
  readonly floor: number;
}

/** A linear program with too many columns to list, whose rows make the variables sum to 1. */
export interface MixtureProgram<C extends Column> {
  readonly rows: readonly Row[];
  /** Columns that can satisfy the rows. */
  readonly start: readonly C[];
  price(duals: Float64Array): Offer<C>;
  /** The size of each row's bound, and of the optimum, where they are far from 1. */
  readonly scales?: { readonly rows: readonly number[]; readonly cost: number };
}

/** Columns in their optimal shares, with bounds on the optimum over all columns. */
export interface Mixture<C> {
  readonly parts: readonly { readonly column: C; readonly share: number }[];
  readonly certificate: Certificate;
}

const MAX_ROUNDS = 500;
const LOOSER = { "<=": 1, "=": 0, ">=": -1 };

/**
 * Solves the program by adding the columns that its own prices ask for, until none would lower the cost.
 * If the solver gives out first, the certificate is wider but still holds.
 */
export function generateColumns<C extends Column>(solve: LinearSolver, program: MixtureProgram<C>): Mixture<C> {
  const { rows, scales = { rows: rows.map(() => 1), cost: 1 } } = program;
  const bounds = rows.map((row) => row.bound);
  // A column that spends a budget a million times over can only get a millionth, so it is measured in millionths.
  const unitOf = ({ cost, entries }: Column): number =>
    1 /
    entries.reduce((most, [row, a]) => Math.max(most, Math.abs(a) / scales.rows[row]), Math.max(1, cost / scales.cost));
  const inUnits = (column: Column, unit: number): Column => ({
    cost: column.cost * unit,
    entries: column.entries.map(([row, a]) => [row, a * unit]),
  });

  /** The start is feasible, so a failure is numerical: a budget at its very limit. A hair of slack cures that. */
  function solveAmong(columns: readonly Column[]): Solution | undefined {
    for (const slack of [0, 1e-9, 1e-8, 1e-7]) {
      const loosened = rows.map(({ relation, bound }, i) => ({
        relation,
        bound: bound + LOOSER[relation] * slack * scales.rows[i],
      }));
      try {
        const solution = solve({ rows: loosened, columns, largest: 2, seconds: 1 });
        if (solution) return solution;
      } catch (error) {
        if (error instanceof RangeError) throw error;
      }
    }
    return undefined;
  }

  const columns = [...program.start];
  let lower = -Infinity;
  let best: Mixture<C> | undefined;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const units = columns.map(unitOf);
    const solution = solveAmong(columns.map((column, j) => inUnits(column, units[j])));
    if (!solution) break;
    const { values, duals } = solution;
    const { upper } = solution.certificate;
    const offer = program.price(duals);
    lower = Math.max(lower, dot(duals, bounds) + Math.min(0, offer.floor));
    const parts = columns.map((column, j) => ({ column, share: values[j] * units[j] }));
    best = { parts: parts.filter(({ share }) => share > 0), certificate: { lower: Math.min(lower, upper), upper } };

    const noise = columns.reduce((worst, column, j) => Math.min(worst, reducedCost(column, duals) * units[j]), 0);
    const useful = offer.columns.filter(
      (column) => reducedCost(column, duals) * unitOf(column) < 2 * noise - 1e-13 * scales.cost,
    );
    if (useful.length === 0 || upper - lower <= 1e-12 * upper) break;
    columns.push(...useful);
  }
  if (!best) throw new Error("the budgets are too close to their limits for the linear solver; loosen them slightly");
  return best;
}
