/** What a code achieves, both per symbol: bits, and error. */
export interface Point {
  readonly rate: number;
  readonly distortion: number;
}

/** A set of codes, which gives the one with the least rate + slope · distortion. */
export type Frontier<P extends Point = Point> = (slope: number) => P;

/** A slope at which only distortion counts. It is finite so that it can multiply zero. */
export const STEEPEST = 1e100;

/** rate + slope · distortion, in bits per symbol. */
export function lagrangian({ rate, distortion }: Point, slope: number): number {
  return rate + slope * distortion;
}

function slopeBetween(fine: Point, coarse: Point): number {
  return (fine.rate - coarse.rate) / (coarse.distortion - fine.distortion);
}

/** The points that no mixture of others beats, by rising distortion. */
export function lowerHull<P extends Point>(points: readonly P[]): P[] {
  const hull: P[] = [];
  for (const point of points.toSorted((a, b) => a.distortion - b.distortion || a.rate - b.rate)) {
    if (hull.length > 0 && point.rate >= hull[hull.length - 1].rate) continue;
    while (hull.length > 1) {
      const [before, last] = hull.slice(-2);
      if (slopeBetween(before, last) > slopeBetween(last, point) * (1 + 1e-12)) break;
      hull.pop();
    }
    hull.push(point);
  }
  return hull;
}

/** The slopes at which neighbours on a lower hull tie. */
export function hullSlopes(hull: readonly Point[]): number[] {
  return hull.slice(1).map((coarse, i) => slopeBetween(hull[i], coarse));
}

/** The frontier of a list of points. */
export function frontierOf<P extends Point>(points: readonly P[]): Frontier<P> {
  const hull = lowerHull(points);
  return (slope) => {
    let low = 0;
    for (let high = hull.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (slopeBetween(hull[middle], hull[middle + 1]) > slope) low = middle + 1;
      else high = middle;
    }
    return hull[low];
  };
}

/**
 * The same frontier as `search`, for when each search is slow. A code that is best at two slopes is best between them,
 * and a search at the slope that joins two neighbours either finds a code between them or proves that there is none.
 */
export function rememberFrontier<P extends Point>(search: Frontier<P>): Frontier<P> {
  const found = (slope: number): { point: P; from: number; to: number } => ({
    point: search(slope),
    from: slope,
    to: slope,
  });
  let known: ReturnType<typeof found>[] | undefined;
  return (slope) => {
    known ??= [found(STEEPEST), { ...found(1e-9), from: 0 }];
    for (;;) {
      const i = known.findIndex(({ from }) => from <= slope);
      if (i === 0 || slope <= known[i].to) return known[i].point;
      const [fine, coarse] = [known[i - 1], known[i]];
      if (coarse.point.distortion <= fine.point.distortion) return coarse.point;
      const joining = Math.max(0, slopeBetween(fine.point, coarse.point));
      const next = found(joining);
      if (lagrangian(next.point, joining) < lagrangian(fine.point, joining) * (1 - 1e-12)) known.splice(i, 0, next);
      else fine.from = coarse.to = joining;
    }
  };
}
