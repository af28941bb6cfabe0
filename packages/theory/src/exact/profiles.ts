import { range, sum } from "@lwpir/infotheory";
import { codeLength, type RateCode } from "@lwpir/retrieval";
import { ballDistances, placeCells } from "./placement.ts";

/** The most fair bits that `profileSearch` takes. */
export const MAX_FAIR_BITS = 5;

/** Every way to write `total` as a falling sum of whole numbers up to `largest`. */
function integerPartitions(total: number, largest = total): number[][] {
  if (total === 0) return [[]];
  return range(Math.min(total, largest)).flatMap((i) =>
    integerPartitions(total - i - 1, i + 1).map((rest) => [i + 1, ...rest]),
  );
}

/**
 * An exact search over the quantisers of a few fair bits. Given a slope, it returns the reproduction of each block
 * that minimises bits + slope · wrong bits.
 *
 * The sizes of the cells, a profile, fix the rate, and no cell is tighter than a Hamming ball. The search takes the
 * profile with the least bound, and either places its cells at that distance or raises the distance by one.
 */
export function profileSearch(bits: number, code: RateCode): (slope: number) => number[] {
  const points = 2 ** bits;
  const ball = ballDistances(bits);
  const profiles = integerPartitions(points).map((sizes) => ({
    sizes,
    rate: codeLength(
      sizes.map((size) => size / points),
      code,
    ),
    distance: sum(sizes.map((size) => ball[size])),
    table: undefined as number[] | undefined,
  }));
  return (slope) => {
    const bound = ({ rate, distance }: (typeof profiles)[number]): number => rate + (slope * distance) / points;
    for (;;) {
      const best = profiles.reduce((a, b) => (bound(b) < bound(a) ? b : a));
      best.table ??= placeCells(bits, best.sizes, best.distance);
      if (best.table) return best.table;
      best.distance++;
    }
  };
}
