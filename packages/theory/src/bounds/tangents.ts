import { argmax, dot, max, type Distribution } from "@lwpir/infotheory";
import { lagrangian, type Point } from "../frontier.ts";
import type { Line } from "./model.ts";

/** One symbol of a finite source. Every outcome can occur, and has a reproduction of distortion 0. */
export interface Letter {
  readonly probabilities: Distribution;
  readonly costs: readonly (readonly number[])[];
}

/** A test channel that is best, or nearly, at a slope: what it achieves, and the distribution of its output. */
export type ChannelSearch = (slope: number) => Point & { readonly output: ArrayLike<number> };

/** The rate-distortion curve at one slope: a line under it, and a point on or above it. */
export interface Tangent extends Line {
  readonly point: Point;
  /** The information density of x and y is `information[x] − slope · costs[x][y]`, in bits. */
  readonly information: Float64Array;
}

/** Any output distribution gives a valid line (Berger's dual), so this does not trust the search to have converged. */
function tangentAt({ probabilities, costs }: Letter, search: ChannelSearch, slope: number): Tangent {
  const { output, ...point } = search(slope);
  const kernel = costs.map((row) => row.map((cost) => (cost < Infinity ? 2 ** (-slope * cost) : 0)));
  const ratios = Float64Array.from(kernel, (row) => 1 / dot(row, output));
  const excess = max(
    costs[0].map((_, y) => kernel.reduce((total, row, x) => total + probabilities[x] * ratios[x] * row[y], 0)),
  );
  const information = ratios.map((ratio) => Math.log2(ratio / excess));
  return { slope, value: dot(probabilities, information), point, information };
}

/** Up to `count` tangents, each added where the curve is least well pinned down. */
export function tangentsOf(letter: Letter, search: ChannelSearch, count: number): Tangent[] {
  const inverses = letter.costs.map((row) => max(row.map((cost) => (cost > 0 ? 1 / cost : 0))));
  // At this slope even the rarest outcome is all but never distorted.
  const steep = (60 + Math.log2(max(letter.probabilities.map((p) => 1 / p)))) * (max(inverses) || 1);
  const tangents = [steep, 0].map((slope) => tangentAt(letter, search, slope));

  function opening(fine: Tangent, coarse: Tangent): { slope: number; gap: number } {
    const slope = (fine.point.rate - coarse.point.rate) / (coarse.point.distortion - fine.point.distortion);
    if (!(slope > coarse.slope * (1 + 1e-6) && slope < fine.slope * (1 - 1e-6))) return { slope, gap: 0 };
    const share = (slope - coarse.slope) / (fine.slope - coarse.slope);
    const proven = share * lagrangian(fine.point, fine.slope) + (1 - share) * lagrangian(coarse.point, coarse.slope);
    return { slope, gap: lagrangian(fine.point, slope) - proven };
  }

  const openings = [opening(tangents[0], tangents[1])];
  while (tangents.length < count) {
    const i = argmax(openings.map(({ gap }) => gap));
    if (openings[i].gap < 1e-9) break;
    tangents.splice(i + 1, 0, tangentAt(letter, search, openings[i].slope));
    openings.splice(i, 1, opening(tangents[i], tangents[i + 1]), opening(tangents[i + 1], tangents[i + 2]));
  }
  return tangents;
}
