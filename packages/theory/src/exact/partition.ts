import { entropyTerm, range, type Distribution } from "@lwpir/infotheory";
import type { RateCode } from "@lwpir/retrieval";

/** The most outcomes of nonzero probability that `partitionSearch` takes. Its time grows as 3 to this power. */
export const MAX_OUTCOMES = 16;

/** For each set of outcomes, as a bit mask, the sum of its members' values. */
function setSums(values: readonly number[]): Float64Array {
  const sums = new Float64Array(2 ** values.length);
  for (let set = 1; set < sums.length; set++) sums[set] = sums[set & (set - 1)] + values[31 - Math.clz32(set & -set)];
  return sums;
}

/**
 * For each set, the part holding its lowest member that is best split off, or the set itself if it is best left whole.
 * `cell` is a set's cost when left whole. Under entropy the part is one cell. Under a prefix code both parts may split
 * again, and every split costs its members one bit, which is `toll`.
 */
function bestSplits(cell: Float64Array, toll?: Float64Array): Int32Array {
  const all = cell.length - 1;
  const best = new Float64Array(cell.length);
  const splits = new Int32Array(cell.length);
  const partCost = toll ? best : cell;
  for (let set = 1; set <= all; set++) {
    // Once one cell is split off, what is left never holds outcome 0.
    if (!toll && set & 1 && set < all) continue;
    const others = set & (set - 1);
    let least = Infinity;
    let leastRest = 0;
    for (let rest = others; rest > 0; rest = (rest - 1) & others) {
      const cost = partCost[set ^ rest] + best[rest];
      if (cost < least) {
        least = cost;
        leastRest = rest;
      }
    }
    least += toll?.[set] ?? 0;
    best[set] = Math.min(cell[set], least);
    splits[set] = cell[set] <= least ? set : set ^ leastRest;
  }
  return splits;
}

/**
 * An exact search over every way to split the outcomes into cells. Given a slope, it returns the reproduction of each
 * outcome that minimises bits + slope · distortion. `costs[x][y]` is the distortion of reproducing x as y.
 */
export function partitionSearch(
  source: Distribution,
  costs: readonly (readonly number[])[],
  code: RateCode,
): (slope: number) => number[] {
  const support = range(source.length).filter((x) => source[x] > 0);
  if (support.length > MAX_OUTCOMES) throw new RangeError(`${support.length} outcomes are more than ${MAX_OUTCOMES}`);
  const mass = setSums(support.map((x) => source[x]));
  const bits = code === "entropy" ? mass.map(entropyTerm) : new Float64Array(mass.length);

  // Distortion that cannot be avoided is left out, or at steep slopes it would swamp the bits.
  const unavoidable = costs.map((row) => Math.min(...row));
  const distortion = new Float64Array(mass.length).fill(Infinity);
  const centre = new Int32Array(mass.length);
  for (let y = 0; y < costs[0].length; y++) {
    const sums = setSums(support.map((x) => source[x] * (costs[x][y] - unavoidable[x])));
    for (let set = 0; set < sums.length; set++) {
      if (sums[set] < distortion[set]) {
        distortion[set] = sums[set];
        centre[set] = y;
      }
    }
  }

  return (slope) => {
    const cell = distortion.map((error, set) => (error < Infinity ? bits[set] + slope * error : Infinity));
    const splits = bestSplits(cell, code === "prefix" ? mass : undefined);
    const cellsOf = (set: number): number[] => {
      const part = splits[set];
      if (part === set) return [set];
      return [...(code === "prefix" ? cellsOf(part) : [part]), ...cellsOf(set ^ part)];
    };
    const cells = cellsOf(mass.length - 1);
    return costs.map((row, x) => {
      const own = source[x] > 0 && cells.find((set) => (set >> support.indexOf(x)) & 1);
      // An outcome that never occurs joins the nearest cell.
      return centre[own || cells.reduce((a, b) => (row[centre[b]] < row[centre[a]] ? b : a))];
    });
  };
}
