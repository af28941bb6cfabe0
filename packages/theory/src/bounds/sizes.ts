import { argmax, dot, type Certificate } from "@lwpir/infotheory";
import { generateColumns, type Offer } from "../column-generation.ts";
import { lagrangian, STEEPEST, type Frontier } from "../frontier.ts";
import { reducedCost, type Column, type LinearSolver, type Row } from "../linear-program.ts";

/** A kind of query: it hides the wanted file among `size` files, and adds `entries` to the program's rows. */
export interface Crowd {
  readonly size: number;
  readonly entries: readonly number[];
  /** The chance that the wanted file is outside the crowd after all, and the distortion that it then has. */
  readonly miss?: { readonly chance: number; readonly distortion: number };
}

/** The choice of how often to use each size of query. Files are alike, so which ones a query holds does not matter. */
export interface SizeProgram {
  /** Limits on leakage, each with the size of its bound. */
  readonly rows: readonly (Row & { readonly scale: number })[];
  /** Crowds that together can satisfy the rows. */
  readonly start: readonly Crowd[];
  /** Crowds that are always priced, by rising size. */
  readonly anchors: readonly Crowd[];
  /** The crowd of any whole size, if those between the anchors exist. Their priced entries must be monotone there. */
  readonly between?: (size: number) => Crowd;
  /** Further crowds, in any order. */
  readonly others?: readonly Crowd[];
}

/** Distortion above the unavoidable that may be spent, and the size of it. */
export interface Allowance {
  readonly distortion: number;
  readonly scale: number;
}

function columnOf({ size, entries, miss }: Crowd, frontier: Frontier, distortionPrice: number): Column {
  const hit = 1 - (miss?.chance ?? 0);
  const point = frontier((hit * distortionPrice) / size);
  const distortion = hit * point.distortion + (1 - hit) * (miss?.distortion ?? 0);
  return { cost: size * point.rate, entries: [1, distortion, ...entries].map((entry, row) => [row, entry]) };
}

/** The best size between each two anchors, by branch and bound: a larger crowd never costs less to code. */
function price(
  program: SizeProgram,
  codes: (size: number) => Frontier,
  duals: Float64Array,
  tolerance: number,
): Offer<Column> {
  const [distortionPrice, leakagePrices] = [Math.abs(duals[1]), duals.subarray(2)];
  const coding = (size: number, frontier: Frontier): number =>
    size * lagrangian(frontier(distortionPrice / size), distortionPrice / size);
  function priced(crowd: Crowd): { crowd: Crowd; frontier: Frontier; coded: number; hiding: number; total: number } {
    const frontier = codes(crowd.size);
    const coded = coding(crowd.size, frontier);
    const hiding = -duals[0] - dot(leakagePrices, crowd.entries);
    return { crowd, frontier, coded, hiding, total: coded + hiding };
  }
  type Priced = ReturnType<typeof priced>;

  const anchors = program.anchors.map(priced);
  let best = anchors.reduce((least, { total }) => Math.min(least, total), 0);
  let floor = 0;
  function search(small: Priced, large: Priced, found: Priced): Priced {
    const from = small.crowd.size;
    const to = large.crowd.size;
    if (!program.between || to - from < 2) return found;
    const withLongerCodes = large.frontier === small.frontier ? small.coded : coding(from, large.frontier);
    const bound = Math.min(small.coded, withLongerCodes) + Math.min(small.hiding, large.hiding);
    // While prices are far off, a column within a factor of two of the best serves as well.
    if (bound >= Math.min(2 * best, -tolerance)) {
      floor = Math.min(floor, bound);
      return found;
    }
    const middle = priced(program.between(Math.floor((from + to) / 2)));
    best = Math.min(best, middle.total);
    return search(middle, large, search(small, middle, middle.total < found.total ? middle : found));
  }
  const winners = anchors.map((anchor, i) => search(anchor, anchors[i + 1] ?? anchor, anchor));

  const offered = winners.toSorted((a, b) => a.total - b.total).slice(0, 8 + program.rows.length);
  const columns = offered.map(({ crowd, frontier }) => columnOf(crowd, frontier, distortionPrice));
  const others = (program.others ?? []).map((crowd) => columnOf(crowd, codes(crowd.size), distortionPrice));
  if (others.length > 0) columns.push(others[argmax(others.map((column) => -reducedCost(column, duals)))]);
  return { columns, floor: Math.min(floor, ...columns.map((column) => reducedCost(column, duals))) };
}

/** The least rate, in bits per symbol of one file, of any mixture of crowds whose codes come from `codes(size)`. */
export function leastRate(
  solve: LinearSolver,
  program: SizeProgram,
  codes: (size: number) => Frontier,
  { distortion, scale }: Allowance,
): Certificate {
  const start = program.start.map((crowd) => {
    const frontier = codes(crowd.size);
    let slope = 1 / scale / 1024;
    while (frontier(slope).distortion > distortion && slope < STEEPEST) slope *= 4;
    return columnOf(crowd, frontier, slope * crowd.size);
  });
  const cost = Math.max(1e-6, ...start.map((column) => column.cost));
  return generateColumns(solve, {
    rows: [{ relation: "=", bound: 1 }, { relation: "<=", bound: distortion }, ...program.rows],
    start,
    price: (duals) => price(program, codes, duals, 1e-11 * cost),
    scales: { rows: [1, scale, ...program.rows.map((row) => row.scale)], cost },
  }).certificate;
}
