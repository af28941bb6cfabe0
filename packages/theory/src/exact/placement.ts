import { popcount, range } from "@lwpir/infotheory";

const FREE = -1;

/** For each size, the least total distance of that many points of the cube from one centre: a Hamming ball's. */
export function ballDistances(bits: number): number[] {
  const totals = [0];
  for (const weight of range(2 ** bits)
    .map(popcount)
    .sort())
    totals.push(totals[totals.length - 1] + weight);
  return totals;
}

/**
 * Gives the last cell one more point, in the cheapest way, and returns the added distance. It may take a point from
 * another cell, which then needs one too: a shortest augmenting path, so `owner` stays a least-distance assignment.
 */
function grow(centres: readonly number[], owner: Int8Array): number {
  const last = centres.length - 1;
  const reach = centres.map((_, cell) => (cell === last ? 0 : Infinity));
  const taken = centres.map(() => ({ point: FREE, by: FREE }));
  let [best, step] = [Infinity, { point: FREE, by: FREE }];
  for (const pending = [last]; pending.length > 0;) {
    const by = pending.pop() as number;
    for (let point = 0; point < owner.length; point++) {
      const cost = reach[by] + popcount(point ^ centres[by]);
      const loser = owner[point];
      if (loser === FREE) {
        if (cost < best) [best, step] = [cost, { point, by }];
      } else if (cost - popcount(point ^ centres[loser]) < reach[loser]) {
        reach[loser] = cost - popcount(point ^ centres[loser]);
        taken[loser] = { point, by };
        pending.push(loser);
      }
    }
  }
  for (; step.point !== FREE; step = taken[step.by]) owner[step.point] = step.by;
  return best;
}

/** Whether a centre's ones come first within each group of coordinates that are still interchangeable. */
function isCanonical(centre: number, groups: readonly number[]): boolean {
  return groups.every((group) => (group & ~centre) === 0 || (centre & group) < (group & ~centre & -(group & ~centre)));
}

/**
 * Splits the cube into cells of the given sizes, largest first, with a total distance to their centres of at most
 * `limit`. Returns each point's centre, or undefined, which proves that no such split has distinct centres.
 */
export function placeCells(bits: number, sizes: readonly number[], limit: number): number[] | undefined {
  const ball = ballDistances(bits);

  // `bound` is the least distance for the cells placed so far, plus a ball's for each of the others.
  function place(
    centres: number[],
    owner: Int8Array,
    bound: number,
    groups: number[],
    from: number,
  ): number[] | undefined {
    const size = sizes[centres.length] ?? 1;
    // Single points cost nothing, wherever they are.
    if (size === 1) return Array.from(owner, (cell, point) => (cell === FREE ? point : centres[cell]));
    // Flipping coordinates moves the first centre to 0, and permuting them makes the later ones canonical.
    for (let centre = from; centre < (centres.length === 0 ? 1 : owner.length); centre++) {
      if (centres.includes(centre) || !isCanonical(centre, groups)) continue;
      const [placed, grown] = [[...centres, centre], owner.slice()];
      let cost = bound;
      for (let i = 0; i < size && cost <= limit; i++) cost += grow(placed, grown) - (ball[i + 1] - ball[i]);
      if (cost > limit) continue;
      const finer = groups.flatMap((group) => [group & centre, group & ~centre]).filter((group) => group > 0);
      // Cells of one size are interchangeable too, and the least canonical centre among them can go first.
      const found = place(placed, grown, cost, finer, sizes[placed.length] === size ? centre + 1 : 0);
      if (found) return found;
    }
    return undefined;
  }

  const floor = sizes.reduce((total, size) => total + ball[size], 0);
  return floor > limit ? undefined : place([], new Int8Array(2 ** bits).fill(FREE), floor, [2 ** bits - 1], 0);
}
