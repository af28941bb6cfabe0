import { max, range } from "@lwpir/infotheory";
import { instanceOf, leastDistortion, type GapProblem } from "./problem.ts";
import { solveGap } from "./solve.ts";

/** A corner of the trade-off. `accuracy` is balanced if the problem is. */
export interface GapPoint {
  readonly distortion: number;
  readonly accuracy: number;
}

/** A point on the curve, and how steeply a line through it that stays below the curve falls. */
interface Tangent extends GapPoint {
  readonly price: number;
}

/**
 * The whole trade-off, which is convex and piecewise linear, from the least distortion to the one past which accuracy
 * falls no further. Straight lines between the points are attainable, and at most `tolerance` above the optimum.
 */
export async function gapCurve(problem: GapProblem, { tolerance = 1e-7 } = {}): Promise<GapPoint[]> {
  if (!(tolerance >= 1e-9)) throw new RangeError(`tolerance is ${tolerance}, but must be at least 1e-9`);
  async function tangentAt(budget: number): Promise<Tangent> {
    const { distortion, certificate, witness } = await solveGap(problem, budget);
    return { distortion, accuracy: certificate.upper, price: witness.price };
  }
  const chord = (a: GapPoint, b: GapPoint, distortion: number): number =>
    a.accuracy + ((b.accuracy - a.accuracy) * (distortion - a.distortion)) / (b.distortion - a.distortion);

  /** The curve lies between the chord and the two tangents, which are farthest apart where the tangents meet. */
  async function cornersBetween(a: Tangent, b: Tangent): Promise<Tangent[]> {
    const width = b.distortion - a.distortion;
    const offset = (a.accuracy - b.accuracy - b.price * width) / (a.price - b.price);
    const meeting = a.distortion + offset;
    if (!(offset > 0 && offset < width && chord(a, b, meeting) - (a.accuracy - a.price * offset) > tolerance))
      return [];
    const middle = await tangentAt(meeting);
    if (chord(a, b, middle.distortion) - middle.accuracy < 1e-12) return [];
    return [...(await cornersBetween(a, middle)), middle, ...(await cornersBetween(middle, b))];
  }

  const instance = instanceOf(problem);
  const dearest = (x: number): number =>
    max(
      range(instance.outputs)
        .map((output) => instance.cost(x, output))
        .filter(Number.isFinite),
    );
  const first = await tangentAt(leastDistortion(instance));
  const last = await tangentAt(problem.distortion ? max(instance.joint.map((_, x) => dearest(x))) : 1);
  const points =
    first.accuracy - last.accuracy < 1e-12 ? [first] : [first, ...(await cornersBetween(first, last)), last];
  const isCorner = (point: GapPoint, i: number): boolean =>
    i === 0 ||
    i === points.length - 1 ||
    chord(points[i - 1], points[i + 1], point.distortion) - point.accuracy > 1e-12;
  return points.filter(isCorner).map(({ distortion, accuracy }) => ({ distortion, accuracy }));
}
