import { dot, max, range, sum } from "@lwpir/infotheory";
import { fileDistortions, tableScheme, type Budget, type TableQuery, type TableScheme } from "@lwpir/retrieval";
import type { TableProblem } from "@lwpir/theory";

/** The share of `value − floor` that has to go for `value` to come down to `limit`. */
function shareOver(value: number, limit: number, floor: number): number {
  return value - limit > 1e-9 ? Math.min(1, (value - limit) / (value - floor)) : 0;
}

/**
 * The scheme of a finished game, which gradients leave near its budgets but not exactly within them. The excess is
 * moved to one more query, which downloads the whole database: that is lossless, and hides the file completely.
 */
export function withinBudget(
  { source, prior }: TableProblem,
  queries: readonly TableQuery[],
  budget: Budget,
): TableScheme {
  const totals = prior.map((_, m) => sum(queries.map(({ weights }) => weights[m])));
  const columns = queries.map(({ weights }) => totals.map((total, m) => weights[m] / total));
  const everything = new Float64Array(source.files);
  const withPrior = (column: Float64Array): Float64Array => column.map((weight, m) => weight * prior[m]);

  const distortions = queries.map(({ table }) => fileDistortions(source, table));
  const distortion = sum(columns.map((column, q) => dot(withPrior(column), distortions[q])));
  const lossyShare = shareOver(distortion, budget.distortion, 0);
  columns.forEach((column, q) =>
    column.forEach((weight, m) => {
      const moved = distortions[q][m] > 0 ? lossyShare * weight : 0;
      column[m] -= moved;
      everything[m] += moved;
    }),
  );

  // Whatever a query's chance exceeds its least over the files by is all that tells them apart. Leakage is convex, so
  // moving a share of that cuts the leakage beyond a blind guess by at least the same share.
  const leakage = sum([...columns, everything].map((column) => max(withPrior(column))));
  const tellingShare = shareOver(leakage, budget.leakage, max(prior));
  for (const column of columns) {
    const common = Math.min(...column);
    column.forEach((weight, m) => {
      const moved = tellingShare * (weight - common);
      column[m] -= moved;
      everything[m] += moved;
    });
  }

  return tableScheme(source, prior, [
    ...queries.map(({ table }, q) => ({ weights: columns[q], table })),
    { weights: everything, table: range(source.databases.length) },
  ]);
}
